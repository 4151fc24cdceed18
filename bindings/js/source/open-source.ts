import { SOURCE } from '../array/brand.js';
import { copyInto } from '../array/move.js';
import { wrap } from '../array/ndarray.js';
import { RESULT_OPTIONS, resultFor } from '../array/result.js';
import { kindOf, wrongKind, wrongValue } from '../check/describe.js';
import { copyOptions, orElse, readOptions } from '../check/options.js';
import { isObject } from '../check/values.js';
import { allocateUnset } from '../layout/allocate.js';
import { optionalDType, TRAITS, type DType } from '../layout/dtype.js';
import { dense, product, type View } from '../layout/view.js';
import { headLength, USUAL_HEADER } from '../npy/header.js';
import type { Fetch } from './http.js';
import { ReadQueue, runJob, type Job } from './job.js';
import { remoteFileOf, type RemoteFile } from './remote-file.js';
import type { Fetcher, SourceRows } from './rows.js';
import { FILE_OPTIONS, joinRows, layoutOf, rowsBetween, type JoinedRows, type StoredFile } from './stored-rows.js';
import type { ArraySource, OpenSourceOptions, SourceInput } from './types.js';

const FN = 'openSource';
const OPTIONS = [...FILE_OPTIONS, 'fetch'] as const;
const READ_OPTIONS = [...RESULT_OPTIONS, 'signal'] as const;
/** A longer stretch is read in pieces, which bounds the bytes in transit and those that a failure repeats. */
const LONGEST_READ = 2 ** 22;

function filesOf(source: unknown, givenFetch: unknown): RemoteFile[] {
  if (givenFetch !== undefined && typeof givenFetch !== 'function')
    throw wrongKind(FN, 'fetch', 'a function', givenFetch);
  const fetch = orElse(givenFetch, globalThis.fetch) as Fetch;
  const isSeveral = Array.isArray(source) || (isObject(source) && kindOf(source) === 'FileList');
  if (!isSeveral) return [remoteFileOf(FN, 'source', source, fetch)];
  const list = source as ArrayLike<unknown>;
  if (list.length === 0) throw wrongValue(FN, 'source', 'a list of at least one file', source);
  return Array.from(list, (file, i) => remoteFileOf(FN, `source[${i}]`, file, fetch));
}

async function readHead(job: Job, queue: ReadQueue, file: RemoteFile): Promise<StoredFile> {
  const asView = (bytes: Uint8Array): View => dense(bytes, 'uint8', [bytes.length]);
  let head = await job.read(queue, (cancel) => file.open(FN, USUAL_HEADER, cancel));
  const { name, size } = file;
  const needed = headLength(`${FN}: '${name}'`, asView(head), size);
  if (needed > head.length) head = await job.read(queue, (cancel) => file.read(FN, 0, needed, cancel));
  return { name, size, head: asView(head) };
}

function fetcherOf(files: readonly RemoteFile[], joined: JoinedRows, queue: ReadQueue): Fetcher {
  const { width } = TRAITS[joined.dtype];
  return {
    async fetchInto(job, { base, shape, offset }, first) {
      const reads: Promise<void>[] = [];
      const read = (file: RemoteFile, start: number, at: number, length: number): Promise<void> =>
        job.read(queue, async (cancel) => {
          const bytes = await file.read(job.fn, start, start + length, cancel);
          new Uint8Array(base.buffer, base.byteOffset + offset * width + at, length).set(bytes);
        });
      joined.forEachPiece(first * width, product(shape) * width, (file, start, at, length) => {
        for (let done = 0; done < length; done += LONGEST_READ)
          reads.push(read(files[file], start + done, at + done, Math.min(length - done, LONGEST_READ)));
      });
      await Promise.all(reads);
    },
  };
}

/** The user's `out` is written only once all the rows have come. */
async function readRange(rows: SourceRows, start: unknown, stop: unknown, options: unknown): Promise<View> {
  const part = rowsBetween(rows, start, stop);
  const settings = readOptions('read', options, READ_OPTIONS);
  const out = resultFor('read', settings, rows.dtype, part.shape, []);
  const isDirect = settings.out === undefined && out.dtype === rows.dtype;
  const fetched = isDirect ? out : allocateUnset('read', rows.dtype, part.shape);
  await runJob('read', settings.signal, (job) => rows.base.fetchInto(job, fetched, part.offset));
  return isDirect ? out : copyInto('read', fetched, out);
}

/**
 * Opens a raw little-endian file, or a row-major `.npy`, of any size without loading it: a `Blob` or `File`, an http(s)
 * URL, or your own `{size, read}`. A list of them with one dtype and row shape is joined end to end. `batches`, `samples`
 * and `mapTiles` take it in place of an array.
 * @example for await (const { x, y } of batches(await openSource(file, { dtype: 'uint16' }), options)) train(x, y);
 */
export async function openSource<D extends DType = DType>(
  source: SourceInput | ArrayLike<SourceInput>,
  options?: OpenSourceOptions<D>,
): Promise<ArraySource<NoInfer<D>>> {
  const settings = copyOptions(FN, options, OPTIONS);
  optionalDType(FN, settings.dtype);
  const files = filesOf(source, settings.fetch);
  const queue = new ReadQueue();
  const layouts = await runJob(FN, undefined, (job) =>
    Promise.all(files.map(async (file) => layoutOf(FN, await readHead(job, queue, file), settings))),
  );
  const joined = joinRows(FN, layouts);
  const rows = dense(fetcherOf(files, joined, queue), joined.dtype, joined.shape);
  const handle: ArraySource<D> = {
    dtype: rows.dtype as D,
    shape: rows.shape.slice(),
    ranges: joined.ranges,
    read: async (start, stop, result) => wrap(await readRange(rows, start, stop, result)),
    [Symbol.toStringTag]: 'ArraySource',
  };
  return Object.defineProperty(handle, SOURCE, { value: rows });
}
