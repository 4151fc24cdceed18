// Open files as sources of bytes. This folder alone may use Node's modules.
import { close, closeSync, constants, fstatSync, openSync, readSync, realpathSync, type Stats } from 'node:fs';
import type { ByteReader } from '../layout/view.js';

/** Node refuses longer reads. */
const LONGEST_READ = 2 ** 30;

/** The most descriptors that the files of one list hold. */
const MOST_DESCRIPTORS = 64;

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

/** Closes the descriptors of a FileSet that has been collected. Nobody is left to tell of a failure. */
const abandoned = new FinalizationRegistry<readonly number[]>((descriptors) => {
  for (const descriptor of descriptors) close(descriptor, () => undefined);
});

/**
 * Files that are opened and closed together, and take turns with a few descriptors. Every read goes through it, so it is
 * collected only once no handle or sequence can read them.
 */
export class FileSet {
  readonly #descriptors = new Map<OpenFile, number>();
  /** The files that hold a descriptor, in the order in which they got it. */
  readonly #holders: OpenFile[] = [];
  /** Their descriptors alone, for `abandoned`: a list that led back to this set would keep it alive. */
  readonly #held: number[] = [];
  #isClosed = false;
  /** Whether a file may have to be opened again. */
  readonly takesTurns: boolean;

  constructor(count: number) {
    this.takesTurns = count > MOST_DESCRIPTORS;
    abandoned.register(this, this.#held);
  }

  checkOpen(fn: string, { path }: OpenFile): void {
    if (this.#isClosed) throw new TypeError(`${fn}: the file '${path}' has been closed`);
  }

  descriptorOf(fn: string, file: OpenFile): number {
    let descriptor = this.#descriptors.get(file);
    if (descriptor === undefined) {
      this.checkOpen(fn, file);
      if (this.#holders.length === MOST_DESCRIPTORS) this.#releaseOldest();
      this.#descriptors.set(file, (descriptor = file.open(fn)));
      this.#holders.push(file);
      this.#held.push(descriptor);
    }
    return descriptor;
  }

  close(): void {
    this.#isClosed = true;
    while (this.#holders.length > 0) this.#releaseOldest();
  }

  #releaseOldest(): void {
    this.#descriptors.delete(this.#holders.shift() as OpenFile);
    closeSync(this.#held.shift() as number);
  }
}

/**
 * What a file must keep to count as the same. Its number is not enough: systems hand that of a deleted file to a new one,
 * and a file that is written over keeps its own. A program can set `mtime` back, but not `ctime`.
 */
const identityOf = ({ dev, ino, size, mtimeMs, ctimeMs }: Stats): string =>
  `${dev} ${ino} ${size} ${mtimeMs} ${ctimeMs}`;

export class OpenFile implements ByteReader {
  readonly path: string;
  /** In bytes, when it was first opened. */
  size = 0;
  #identity: string | undefined;
  #location: string | URL;
  readonly #set: FileSet;

  constructor(fn: string, location: string | URL, set: FileSet) {
    this.#location = location;
    this.#set = set;
    this.path = String(location);
    set.descriptorOf(fn, this);
  }

  /** Gives a new descriptor, of the same file as the first. */
  open(fn: string): number {
    let descriptor: number | undefined;
    try {
      // Without O_NONBLOCK, opening a named pipe would wait for a writer.
      descriptor = openSync(this.#location, constants.O_RDONLY | constants.O_NONBLOCK);
      const stats = fstatSync(descriptor);
      if (!stats.isFile())
        throw Object.assign(new Error('it is not a regular file'), stats.isDirectory() && { code: 'EISDIR' });
      if (this.#identity === undefined) {
        [this.#identity, this.size] = [identityOf(stats), stats.size];
        // The working folder may have changed by the next time.
        if (this.#set.takesTurns) this.#location = realpathSync.native(this.#location);
      } else if (this.#identity !== identityOf(stats)) {
        throw new Error(
          'it has been replaced since openFile: it is another file, or its size or time of change differs',
        );
      }
      return descriptor;
    } catch (cause) {
      if (descriptor !== undefined) closeSync(descriptor);
      throw failure(fn, 'open', this.path, cause);
    }
  }

  readInto(fn: string, target: Uint8Array, offset: number): void {
    const descriptor = this.#set.descriptorOf(fn, this);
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
}
