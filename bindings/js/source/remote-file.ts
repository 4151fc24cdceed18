// One file of a source, whichever kind the user gave: a Blob, a URL or a reader of their own.
import { describe, kindOf, wrongKind, wrongValue } from '../check/describe.js';
import { isObject, nonNegative } from '../check/values.js';
import { HttpFile, type Fetch } from './http.js';
import type { Cancel } from './job.js';
import type { ByteSource } from './types.js';

const ALLOWED = 'a Blob, an http(s) URL or {size, read}';

/** What each kind does in its own way. Its results are not checked yet. */
interface Transport {
  /** Gives the first `length` bytes, or all if there are fewer. */
  open(length: number, cancel: Cancel): PromiseLike<unknown>;
  /** In bytes, once it is open. */
  readonly size: number | undefined;
  read(start: number, stop: number, cancel: Cancel): PromiseLike<unknown>;
}

const sized = (size: number, read: Transport['read']): Transport => ({
  size,
  read,
  open: (length, cancel) => (size === 0 ? Promise.resolve(new Uint8Array(0)) : read(0, Math.min(length, size), cancel)),
});

/** Every failure is a `RangeError` that names the file, and every read gives exactly the bytes asked for. */
export class RemoteFile {
  /** For messages. */
  readonly name: string;
  readonly #transport: Transport;

  constructor(name: string, transport: Transport) {
    this.name = name;
    this.#transport = transport;
  }

  /** In bytes, once it is open. */
  get size(): number {
    return this.#transport.size as number;
  }

  /** Gives the first `length` bytes, or all if there are fewer. */
  open(fn: string, length: number, cancel: Cancel): Promise<Uint8Array> {
    return this.#checked(fn, 'open', async () => [
      await this.#transport.open(length, cancel),
      Math.min(length, this.size),
    ]);
  }

  read(fn: string, start: number, stop: number, cancel: Cancel): Promise<Uint8Array> {
    return this.#checked(fn, `read bytes ${start} to ${stop} of`, async () => [
      await this.#transport.read(start, stop, cancel),
      stop - start,
    ]);
  }

  async #checked(fn: string, action: string, read: () => Promise<[unknown, length: number]>): Promise<Uint8Array> {
    try {
      const [bytes, length] = await read();
      if (!isObject(bytes) || kindOf(bytes) !== 'Uint8Array')
        throw new TypeError(`read must promise a Uint8Array, got ${describe(bytes)}`);
      if (bytes.length !== length) throw new RangeError(`${describe(bytes.length)} bytes came in place of ${length}`);
      return bytes as unknown as Uint8Array;
    } catch (cause) {
      const reason = isObject(cause) && typeof cause.message === 'string' ? cause.message : describe(cause);
      throw new RangeError(`${fn}: cannot ${action} '${this.name}': ${reason}`, { cause });
    }
  }
}

/** A relative URL counts from the page or Worker, as in `fetch`. */
function httpFile(fn: string, name: string, href: string, fetch: Fetch): RemoteFile {
  let url: URL | undefined;
  try {
    url = new URL(href, (globalThis as { location?: { href: string } }).location?.href);
  } catch {
    // Such as a path, in Node.
  }
  if (url === undefined || !/^https?:$/.test(url.protocol))
    throw wrongValue(fn, name, `${ALLOWED} (for a path, ndwindow/node has openFile)`, href);
  if (url.username !== '' || url.password !== '')
    throw new RangeError(`${fn}: ${name} holds a user name or password; send those as a header, with the fetch option`);
  // The query is left out of messages, as that of a signed URL is a secret.
  return new RemoteFile(url.origin + url.pathname, new HttpFile(url.href, fetch));
}

/** `name` is the argument's. Nothing is read yet. */
export function remoteFileOf(fn: string, name: string, given: unknown, fetch: Fetch): RemoteFile {
  const href = isObject(given) && kindOf(given) === 'URL' ? given.href : given;
  if (typeof href === 'string') return httpFile(fn, name, href, fetch);
  const isBlob = isObject(given) && typeof given.slice === 'function' && typeof given.arrayBuffer === 'function';
  if (!isObject(given) || !(isBlob || typeof given.read === 'function')) throw wrongKind(fn, name, ALLOWED, given);
  const read: Transport['read'] = isBlob
    ? async (start, stop) => new Uint8Array(await (given as unknown as Blob).slice(start, stop).arrayBuffer())
    : (start, stop, { signal }) => (given as unknown as ByteSource).read(start, stop, signal);
  const size = nonNegative(fn, `${name}.size`, given.size);
  return new RemoteFile(typeof given.name === 'string' ? given.name : name, sized(size, read));
}
