// A library that exports results without annotating them: the compiler must be able to name each type.
import * as nd from 'ndwindow';
import * as utils from 'ndwindow/utils';

const x = new Float32Array(8);

export const arrays = [nd.array(x), nd.arange(3), nd.windows(x, 2).copy(), nd.windows(x, 2).toArray()] as const;
export const bytes = nd.toNpy(x);
export const cut = nd.raggedWindows(nd.ragged([x]), 2, { mask: true });
export const text = nd.tokenize('a b');
export const words = nd.decode(text.ids, text.vocabulary);
export const sequences = [nd.batches(x, { batchSize: 1, seqLength: 2 }), nd.samples(x, { inputLength: 1 })] as const;
export const parts = sequences[1].split([0.5, 0.5]);
export const source = await nd.openSource(
  { size: 8, read: async (start, stop) => new Uint8Array(stop - start) },
  { dtype: 'uint8' },
);
export const fetched = [
  nd.batches(source, { batchSize: 1, seqLength: 2 }),
  nd.samples(source, { inputLength: 1 }).epoch(1),
] as const;
export const tiled = nd.mapTiles(source, 4, (tiles) => tiles);
export const statistics = [nd.rolling(x, 2), nd.rollingBy(x, x, 2), nd.rolling(x, 2).mean()] as const;
export const streams = [nd.windowStream(2), nd.rollingStream(2, 'mean'), nd.rollingByStream(2, 'max')] as const;
export const live = [
  nd.liveWindow({ span: 2 }),
  nd.liveWindow({ size: 2 }).save(),
  nd.liveEwm({ span: 2 }).save(),
] as const;
export const piped = nd.toTransformStream(nd.windowStream(2));
export const stitching = nd.stitcher([8]);
export const helpers = [utils.complexBackward(x, null), utils.scan2csc([2], [4], 1, 'O')] as const;

export const frames = <X extends nd.ArrayInput>(input: X) => nd.windows(input, 4);
export const smooth = <X extends nd.ArrayInput>(input: X) => nd.rolling(input, 4).mean();
export const changes = <X extends nd.ArrayInput>(input: X) => nd.diff(input);
export const margin = <X extends nd.ArrayInput>(input: X) => nd.pad(input, 4);
export const convert = <D extends nd.DType>(dtype: D) => nd.array(x).copy({ dtype });
export const scale = <D extends nd.DType>(input: nd.NDArray<D>) => input.copy({ scale: 2 });
export const forecast = <D extends nd.DType>(input: nd.NDArray<D>) => nd.samples(input, { inputLength: 4 });
export const { mean, apply } = nd.rolling(x, 2);
export const cells = <X extends nd.ArrayInput>(input: X) => nd.windows(input, 4).toArray();
export const entry = <A extends nd.NDArray>(input: A) => input.at(0);
export const copy = <A extends nd.NDArray>(input: A) => input.copy();
