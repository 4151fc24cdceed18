// What the bundler inlines from the Emscripten build of bindings/embind.
declare module 'ndwindow-core' {
  /**
   * `compiled` is the base's `WebAssembly.Module`, and without `wasmMemory` it makes a memory that grows. The result is the
   * settings, with all that the module exports added.
   */
  export default function createCore(settings: { compiled: object; wasmMemory: object | undefined }): unknown;
}
