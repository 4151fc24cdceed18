// What the bundler inlines from the Emscripten build of bindings/embind.
declare module 'ndwindow-core' {
  export default function createCore(settings: { wasmBinary: Uint8Array; printErr(message: string): void }): unknown;
}

declare module 'ndwindow-binary' {
  const text: string;
  export default text;
}
