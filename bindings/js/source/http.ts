// A file on an HTTP server, read with Range requests (RFC 9110, section 14).
import type { Cancel } from './job.js';
import type { Signal } from './types.js';

/** The milliseconds to wait before each further try, unless the server asks for longer. */
const BACKOFF = [100, 300, 900];
/** The longest `Retry-After` that is honoured, in milliseconds. */
const LONGEST_WAIT = 30_000;

export type Fetch = (url: string, init: RequestInit) => Promise<Response>;

/** A reply that is not what was asked for. Any other error is the network's, and worth another try. */
class BadReply extends Error {
  /** `retryAfter` is the milliseconds that the server asks us to wait, if trying again may help. */
  constructor(
    message: string,
    readonly retryAfter?: number,
  ) {
    super(message);
  }
}

const changed = (what: string): BadReply => new BadReply(`it has changed since it was opened: ${what}`);

function refusal({ status, statusText, headers }: Response): BadReply {
  const isPassing = status === 429 || status >= 500;
  const retryAfter = isPassing ? Math.min(1000 * (Number(headers.get('Retry-After')) || 0), LONGEST_WAIT) : undefined;
  return new BadReply(`the server answered ${status} ${statusText}`.trim(), retryAfter);
}

const sleep = (milliseconds: number, signal: Signal): Promise<void> =>
  new Promise((wake) => {
    const timer = setTimeout(wake, milliseconds);
    signal.addEventListener('abort', () => wake(clearTimeout(timer)));
  });

/** The reply to a range. `total` is the file's size, unless the server hides it. */
interface Piece {
  readonly bytes: Uint8Array;
  readonly total: number | undefined;
}

export class HttpFile {
  /** In bytes, once it is open. */
  size: number | undefined;
  #version: [header: string, value: string] | undefined;
  readonly #url: string;
  readonly #fetch: Fetch;

  constructor(url: string, fetch: Fetch) {
    this.#url = url;
    this.#fetch = fetch;
  }

  /** Finds the size, and gives the first `length` bytes, or all if there are fewer. */
  async open(length: number, { signal }: Cancel): Promise<Uint8Array> {
    const { bytes, total } = await this.#range(0, length, signal);
    const size = (this.size = total ?? (await this.#sizeByHead(bytes.length === 0, signal)));
    // Some servers refuse a range that reaches past the end, where they should shorten it.
    return bytes.length === 0 && size > 0 ? this.read(0, Math.min(length, size), { signal }) : bytes;
  }

  async read(start: number, stop: number, { signal }: Cancel): Promise<Uint8Array> {
    const { bytes, total = this.size } = await this.#range(start, stop, signal);
    if (total !== this.size) throw changed(`its size was ${this.size}, and is now ${total}`);
    return bytes;
  }

  /** A page sees another origin's `Content-Range` only if that exposes it, but always sees `Content-Length`. */
  async #sizeByHead(mayBeEmpty: boolean, signal: Signal): Promise<number> {
    // With a Range, fetch asks for no compression, which would change the length.
    const length = await this.#request('HEAD', '0-', signal, (reply) => {
      if (!reply.ok) throw refusal(reply);
      return reply.headers.get('Content-Length');
    }).catch((cause: Error) => {
      throw new BadReply(`its size is unknown: the server shows no Content-Range, and HEAD failed: ${cause.message}`);
    });
    if (mayBeEmpty && length === '0') return 0;
    const size = Number(length);
    // The length may still be that of a compressed copy or of a capped range, so see that the file does end there.
    if (size > 0 && (await this.#range(size - 1, size + 1, signal)).bytes.length === 1) return size;
    throw new BadReply('its size is unknown: the server shows no Content-Range, and HEAD gives no true Content-Length');
  }

  /** The bytes may be fewer than were asked for, as they are at the end of the file. */
  #range(start: number, stop: number, signal: Signal): Promise<Piece> {
    return this.#request('GET', `${start}-${stop - 1}`, signal, async (reply) => {
      const { status, headers } = reply;
      const range = headers.get('Content-Range');
      const [, first, shown] = /^bytes (?:(\d+)-\d+|\*)\/(?:(\d+)|\*)$/i.exec(range ?? '') ?? [];
      const total = shown === undefined ? undefined : Number(shown);
      if (status === 416 && this.size !== undefined) throw changed(`it now ends before byte ${start}`);
      if (status === 416) return { bytes: new Uint8Array(0), total };
      if (status === 200 && headers.get('Content-Length') === '0') return { bytes: new Uint8Array(0), total: 0 };
      if (status === 200)
        throw new BadReply('the server answers a Range request with the whole file (200), so parts cannot be read');
      if (status !== 206) throw refusal(reply);
      this.#checkVersion(headers);
      // A range counts the encoded bytes, and a part of those cannot be decoded.
      const encoding = headers.get('Content-Encoding') ?? 'identity';
      if (encoding !== 'identity')
        throw new BadReply(`the server sends it with Content-Encoding '${encoding}'; serve it uncompressed`);
      const length = Number(headers.get('Content-Length'));
      if ((range !== null && Number(first) !== start) || length > stop - start)
        throw new BadReply(`asked for bytes ${start}-${stop - 1}, the server sends ${range ?? `${length} bytes`}`);
      return { bytes: new Uint8Array(await reply.arrayBuffer()), total };
    });
  }

  /** Compares what tells one version of the file from another, as far as the server shows it. */
  #checkVersion(headers: Headers): void {
    const header = ['ETag', 'Last-Modified'].find((name) => headers.has(name));
    if (header === undefined) return;
    // A proxy may weaken a tag on some replies and not on others.
    const value = (headers.get(header) as string).replace(/^W\//, '');
    const [knownHeader, known] = (this.#version ??= [header, value]);
    if (header === knownHeader && value !== known) throw changed(`its ${header} was ${known}, and is now ${value}`);
  }

  /** A reply that breaks off while `use` reads it counts as a network error, too. */
  async #request<T>(
    method: string,
    range: string,
    signal: Signal,
    use: (reply: Response) => T | Promise<T>,
  ): Promise<T> {
    // As a method, a browser's own fetch would throw.
    const fetch = this.#fetch;
    for (let tries = 0; ; tries++) {
      let reply: Response | undefined;
      let wait: number;
      try {
        // A browser's cache would hide a change of the file, and lets only one range of a URL load at a time.
        reply = await fetch(this.#url, { method, headers: { Range: `bytes=${range}` }, cache: 'no-store', signal });
        return await use(reply);
      } catch (error) {
        const retryAfter = error instanceof BadReply ? error.retryAfter : 0;
        if (retryAfter === undefined || tries === BACKOFF.length || signal.aborted) throw error;
        wait = Math.max(retryAfter, BACKOFF[tries]);
      } finally {
        if (reply?.bodyUsed === false) reply.body?.cancel().catch(() => undefined);
      }
      await sleep(wait, signal);
      signal.throwIfAborted();
    }
  }
}
