/** The Emscripten build of bindings/embind, which the bundler inlines. */
declare module 'ndwindow-core' {
  export default function createCore(settings: { printErr(message: string): void }): unknown;
}
