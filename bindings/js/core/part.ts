// The parts that the build cuts the core into. Each is compiled when a call first needs it, once for all instances.
import { decodeBinary, type PackedBinary } from './binary.js';

export interface Part {
  /** Its place among the parts that a program holds. */
  readonly index: number;
  /** All the other parts that its code calls, directly or not. */
  readonly needs: readonly Part[];
  readonly packed: PackedBinary;
  /** Its `WebAssembly.Module`. */
  compiled?: object;
}

/** Those that the user's bundler has kept, since it drops each call of `definePart` whose result is not used. */
const bundled: Part[] = [];

export function definePart(needs: readonly Part[], packed: PackedBinary): Part {
  const part = { index: bundled.length, needs, packed, compiled: undefined };
  bundled.push(part);
  return part;
}

export const isCloudflareWorker = (): boolean =>
  (globalThis as { navigator?: { userAgent?: string } }).navigator?.userAgent === 'Cloudflare-Workers';

export function compiledPart(part: Part): object {
  if (part.compiled !== undefined) return part.compiled;
  // Such a Worker may compile only while it starts, so its first call must provide for all the later ones.
  for (const one of isCloudflareWorker() ? bundled : [part])
    one.compiled ??= new WebAssembly.Module(decodeBinary(one.packed) as BufferSource);
  return compiledPart(part);
}
