// An open file as a source of bytes. This folder alone may use Node's modules.
import { closeSync, constants, fstatSync, openSync, readSync } from 'node:fs';
import type { ByteReader } from '../layout/view.js';

/** Node refuses longer reads. */
const LONGEST_READ = 2 ** 30;

const CAUSES: Record<string, string | undefined> = {
  ENOENT: 'there is no such file',
  EACCES: 'permission is denied',
  EISDIR: 'it is a folder',
};

/** Keeps Node's `code`, such as 'ENOENT', for callers that test it. */
function failure(fn: string, action: string, path: string, cause: unknown): RangeError {
  const { code, message } = cause as NodeJS.ErrnoException;
  const reason = code !== undefined && CAUSES[code] !== undefined ? `${CAUSES[code]} (${code})` : message;
  return Object.assign(new RangeError(`${fn}: cannot ${action} '${path}': ${reason}`, { cause }), { code });
}

export class OpenFile implements ByteReader {
  readonly path: string;
  /** In bytes, when it was opened. */
  readonly size: number;
  private descriptor: number | undefined;

  constructor(fn: string, path: string | URL) {
    this.path = String(path);
    try {
      // Without O_NONBLOCK, opening a named pipe would wait for a writer.
      this.descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
      const stats = fstatSync(this.descriptor);
      if (!stats.isFile())
        throw Object.assign(new Error('it is not a regular file'), stats.isDirectory() && { code: 'EISDIR' });
      this.size = stats.size;
    } catch (cause) {
      this.close();
      throw failure(fn, 'open', this.path, cause);
    }
  }

  checkOpen(fn: string): number {
    if (this.descriptor === undefined) throw new TypeError(`${fn}: the file '${this.path}' has been closed`);
    return this.descriptor;
  }

  readInto(fn: string, target: Uint8Array, offset: number): void {
    const descriptor = this.checkOpen(fn);
    for (let done = 0, count: number; done < target.length; done += count) {
      try {
        count = readSync(descriptor, target, done, Math.min(target.length - done, LONGEST_READ), offset + done);
      } catch (cause) {
        throw failure(fn, 'read', this.path, cause);
      }
      if (count === 0) {
        throw new RangeError(
          `${fn}: the file '${this.path}' has shrunk: it had ${this.size} bytes when opened, and now ends before byte ${offset + done}`,
        );
      }
    }
  }

  close(): void {
    const { descriptor } = this;
    this.descriptor = undefined;
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
