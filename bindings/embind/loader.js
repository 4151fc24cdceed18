// This goes at the start of Emscripten's factory. The loader would compile the binary again for each instance, and its
// own hook for doing otherwise returns a promise, so its function is replaced by one that takes the compiled module.
// eslint-disable-next-line no-unused-vars -- Emscripten's code calls it.
/* global Module, wasmMemory, instantiateSync:writable */
instantiateSync = (file, imports) => {
  const instance = new WebAssembly.Instance(Module['compiled'], imports);
  Module['memory'] = wasmMemory;
  Module['baseExports'] = instance.exports;
  return [instance, Module['compiled']];
};
