// What the bundler inlines from the Emscripten build of bindings/embind.
declare module 'ndwindow-core' {
  /** `compiled` is the `WebAssembly.Module`. The result is the settings, with all that the module exports added. */
  export default function createCore(settings: { compiled: object }): unknown;
}

declare module 'ndwindow-binary' {
  const text: string;
  export default text;
}
