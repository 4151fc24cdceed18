// Why a host refuses to start the core, and the cure.
import { isCloudflareWorker } from './part.js';

/** A module with one SIMD instruction. */
const SIMD_PROBE = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11,
];

/**
 * The cause and cure, if `error` is a failure to make a WebAssembly memory that no smaller one would escape. Engines reserve
 * gigabytes of address space for a memory of any size, and report the lack of it as they do a lack of memory.
 */
export function addressSpaceFault(error: unknown): string | undefined {
  if (!/memor/i.test(String(error))) return undefined;
  try {
    new WebAssembly.Memory({ initial: 1, maximum: 1 });
    return undefined;
  } catch {
    return (
      'no address space is left for another WebAssembly memory, which reserves gigabytes of it whatever its size. ' +
      'Keep fewer arenas and other WebAssembly instances alive; under ulimit -v, raise that or run Node with ' +
      '--disable-wasm-trap-handler'
    );
  }
}

function whyNotCompiled(error: unknown): string {
  if (typeof WebAssembly === 'undefined') {
    return 'this runtime has no WebAssembly. Turn it on (it is off under --jitless and in lockdown modes)';
  }
  if (!WebAssembly.validate(new Uint8Array(SIMD_PROBE))) {
    return 'this runtime lacks WebAssembly SIMD. Use Node 20 or later, or a current browser';
  }
  const message = String(error);
  if (isCloudflareWorker() && /disallowed/.test(message)) {
    return (
      'Cloudflare Workers compile it only while they start. Call arange(1) at module scope, ' +
      'with a compatibility date of 2025-06-01 or later'
    );
  }
  if (/security|CSP|unsafe-eval|disallowed by embedder/i.test(message)) {
    return "a Content Security Policy or the host forbids compiling it. Add 'wasm-unsafe-eval' to script-src";
  }
  if (/main thread/i.test(message))
    return 'this browser compiles it only off the main thread. Call ndwindow from a Worker';
  return addressSpaceFault(error) ?? message;
}

/** Runs `start`, which compiles or instantiates WebAssembly, and explains why the host refused if it fails. */
export function explainingRefusal<T>(fn: string, start: () => T): T {
  try {
    return start();
  } catch (cause) {
    throw new Error(`${fn}: ndwindow's WebAssembly core could not start: ${whyNotCompiled(cause)}.`, { cause });
  }
}
