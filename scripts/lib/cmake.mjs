// The two CMake builds: WebAssembly for the package, and native for the C++ tests.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { root, run, say } from './run.mjs';
import { buildTool, condaPrefix, emscripten, nativeCompiler } from './toolchain.mjs';

/** Configures `build/NAME` unless that is done, and gives its path. `wrapper` is a program that runs CMake. */
function configure(name, definitions, { wrapper, env } = {}) {
  const folder = join(root, 'build', name);
  if (!existsSync(join(folder, 'build.ninja'))) {
    const all = { CMAKE_MAKE_PROGRAM: buildTool('ninja'), CMAKE_EXPORT_COMPILE_COMMANDS: 'ON', ...definitions };
    const flags = Object.entries(all).map(([key, value]) => `-D${key}=${value}`);
    const [program, ...args] = [wrapper, buildTool('cmake'), '-S', root, '-B', folder, '-GNinja', ...flags].filter(
      Boolean,
    );
    run(program, args, { env });
  }
  return folder;
}

export const buildFolder = (folder, env) => run(buildTool('cmake'), ['--build', folder], { env });

/** Builds `ndwindow-core.wasm` and its loader, `ndwindow-core.cjs`, and gives their folder. */
export function buildWasm() {
  const { bin, env } = emscripten();
  say("compiling the core; the first link on a machine also builds Emscripten's libraries, about 3 minutes");
  const folder = configure('wasm', {}, { wrapper: join(bin, 'emcmake'), env });
  buildFolder(folder, env);
  return folder;
}

/** Configures a native build with the tests, and gives its folder. Without conda, CMake finds or fetches doctest. */
export const configureNative = (name = 'native', definitions = {}) =>
  configure(name, {
    CMAKE_CXX_COMPILER: nativeCompiler(),
    CMAKE_PREFIX_PATH: condaPrefix('doctest=2.4.12') ?? '',
    NDWINDOW_TESTS: 'ON',
    ...definitions,
  });
