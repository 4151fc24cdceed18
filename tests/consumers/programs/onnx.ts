// Batches into ONNX Runtime tensors, and tensors back into arrays.
import { array, batches, raggedWindows, rolling } from 'ndwindow';
import { Tensor } from 'onnxruntime-common';

const tokens = Uint16Array.from({ length: 12 }, (_, index) => 65_524 + index);
const { x } = batches(tokens, { batchSize: 2, seqLength: 3, dtype: 'int64' }).at(0);
const ids = new Tensor('int64', x.data, x.shape);
const idsAgain = array(ids);
const lastId: bigint = idsAgain.get(-1, -1);

const features = batches(tokens, { batchSize: 2, seqLength: 3, dtype: 'float32' }).at(1).x;
const floats = new Tensor(features.dtype, features.data, features.shape);
const pooled: Float32Array = rolling(floats, 3, { axis: 1, pad: 'none' }).max().data;

const { mask } = raggedWindows([[1, 2, 3]], 2, { step: 2, pad: 'cover', mask: true });
const flags = new Tensor('bool', mask.data, mask.shape);

// A session's outputs have the general type, which does not tell the dtype.
const output: Tensor = floats;
const converted: Float64Array = array(output, { dtype: 'float64' }).data;

const halves = new Tensor('float16', Uint16Array.of(0x3e00, 0xc100));
const doubled = array(halves).copy({ scale: 2, dtype: 'float16' });
const halvesAgain = new Tensor('float16', doubled.data, doubled.shape);

function refusalOf(tensor: Tensor) {
  try {
    return array(tensor).dtype;
  } catch (error) {
    return String(error);
  }
}

console.log(
  JSON.stringify({
    ids: {
      type: ids.type,
      dims: ids.dims,
      values: Array.from(ids.data, String),
      shared: ids.data.buffer === x.data.buffer,
    },
    idsAgain: {
      dtype: idsAgain.dtype,
      shape: idsAgain.shape,
      last: String(lastId),
      shared: idsAgain.data.buffer === ids.data.buffer,
    },
    pooled: [...pooled],
    converted: [...converted],
    flags: { dtype: array(flags).dtype, values: array(flags).toArray() },
    halves: { values: array(halves).toArray(), bits: [...halvesAgain.data] },
    strings: refusalOf(new Tensor('string', ['a'])),
  }),
);
