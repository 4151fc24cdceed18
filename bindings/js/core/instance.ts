// The WebAssembly module. It keeps no state between calls.
import createCore from 'ndwindow-core';
import { decodeBinary } from './binary.js';
import { Host } from './host.js';

/** The functions of bindings/embind/module.cpp. */
export type KernelName =
  | 'copy'
  | 'copyResults'
  | 'copyScaled'
  | 'extract'
  | 'arange'
  | 'placeWindows'
  | 'patches'
  | 'countTiles'
  | 'tileCoords'
  | 'gaussianWeights'
  | 'fold'
  | 'stitchAdd'
  | 'stitchFinish'
  | 'countRaggedWindows'
  | 'raggedWindows'
  | 'scanToCsc'
  | 'countBatches'
  | 'cutBatch'
  | 'findGaps'
  | 'indexSamples'
  | 'sampleStarts'
  | 'rolling'
  | 'listWindowCells'
  | 'timeRanges'
  | 'rollingRanges'
  | 'tokenize'
  | 'parseNpy'
  | 'decodeElements'
  | 'randomUniform'
  | 'randomNormal'
  | 'complexBackward'
  | 'complexSign';

type Core = Record<KernelName | 'argumentAddress', () => number> & { HEAPU8: Uint8Array; host: Host };

const ARGUMENT_CAPACITY = 512;
/** A heap never shrinks, so one that a huge window has grown beyond this is left to the garbage collector. */
const LARGEST_KEPT_HEAP = 128 * 2 ** 20;

/** A module with one SIMD instruction. */
const SIMD_PROBE = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11,
];

function whyNotCompiled(error: unknown): string {
  if (typeof WebAssembly === 'undefined') {
    return 'this runtime has no WebAssembly. Turn it on (it is off under --jitless and in lockdown modes)';
  }
  if (!WebAssembly.validate(new Uint8Array(SIMD_PROBE))) {
    return 'this runtime lacks WebAssembly SIMD. Use Node 20 or later, or a current browser';
  }
  const message = String(error);
  if (/security|CSP|unsafe-eval|disallowed by embedder/i.test(message)) {
    return "a Content Security Policy or the host forbids compiling it. Add 'wasm-unsafe-eval' to script-src";
  }
  if (/main thread/i.test(message))
    return 'this browser compiles it only off the main thread. Call ndwindow from a Worker';
  return message;
}

export class Instance {
  readonly core: Core;
  readonly host: Host;
  private arguments = new Float64Array(0);

  constructor(fn: string) {
    try {
      // Emscripten would also print the error that is thrown here.
      this.core = createCore({ wasmBinary: decodeBinary(), printErr: () => undefined }) as Core;
    } catch (cause) {
      throw new Error(`${fn}: ndwindow's WebAssembly core could not start: ${whyNotCompiled(cause)}.`, { cause });
    }
    this.host = this.core.host = new Host(this.core);
  }

  /** The numbers that carry a call's arguments and results. */
  get numbers(): Float64Array {
    if (this.arguments.length === 0) {
      this.arguments = new Float64Array(
        this.core.HEAPU8.buffer as ArrayBuffer,
        this.core.argumentAddress(),
        ARGUMENT_CAPACITY,
      );
    }
    return this.arguments;
  }

  get isBloated(): boolean {
    return this.core.HEAPU8.length > LARGEST_KEPT_HEAP;
  }
}
