// Finds the build tools, and installs the missing ones into the user's cache folder.
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { output, run, say, stop, which } from './run.mjs';

// From 4.0.12 the module factory returns a promise, which a synchronous API cannot wait for.
const EMSCRIPTEN = '4.0.9';
const CLANG_TOOLS = '21';
const RUFF = '0.14';

const cache = process.env.NDWINDOW_CACHE ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'ndwindow');
const conda = ['micromamba', 'mamba', 'conda'].map(which).find(Boolean);

/** The folder `name` in the cache, filled by `install` unless an earlier run finished doing so. */
function cached(name, install) {
  const folder = join(cache, name);
  const stamp = join(folder, '.installed');
  if (existsSync(stamp)) return folder;
  if (!install) return undefined;
  say(`installing ${name} into ${cache}`);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(cache, { recursive: true });
  install(folder);
  writeFileSync(stamp, '');
  return folder;
}

/** The prefix of a conda-forge package such as `binaryen=121`, or undefined where there is no conda. */
export function condaPrefix(spec, ...companions) {
  const install = (prefix) =>
    run(conda, ['create', '-y', '-q', '-p', prefix, '--override-channels', '-c', 'conda-forge', spec, ...companions]);
  return cached(spec.replace('=', '-'), conda && install);
}

function installEmsdk(folder) {
  run('git', ['clone', '--depth=1', `--branch=${EMSCRIPTEN}`, 'https://github.com/emscripten-core/emsdk.git', folder]);
  run(join(folder, 'emsdk'), ['install', EMSCRIPTEN]);
  run(join(folder, 'emsdk'), ['activate', EMSCRIPTEN]);
}

/** `{bin, env}`: the folder of `emcc`, and the environment to run it in. Its own Node never reaches the tests. */
export function emscripten() {
  const within = (bin, extra) => ({ bin, env: { ...process.env, PATH: bin + delimiter + process.env.PATH, ...extra } });
  const onPath = which('emcc');
  if (onPath && output(onPath, ['--version']).includes(` ${EMSCRIPTEN}`)) return within(dirname(onPath));

  const prefix = condaPrefix(`emscripten=${EMSCRIPTEN}`);
  // conda-forge's package pins Binaryen 117, which rejects the options that this Emscripten passes it.
  if (prefix) return within(join(prefix, 'bin'), { EM_BINARYEN_ROOT: condaPrefix('binaryen=121') });

  const emsdk = cached(`emsdk-${EMSCRIPTEN}`, which('git') && which('python3') && installEmsdk);
  if (emsdk) return within(join(emsdk, 'upstream', 'emscripten'));
  return stop(
    `building needs Emscripten ${EMSCRIPTEN}. Install one of these, then run the command again:\n` +
      '  - micromamba, mamba or conda (Emscripten then comes from conda-forge)\n' +
      '  - git and python3 (it then comes from the official emsdk)\n' +
      `  - Emscripten ${EMSCRIPTEN} itself, with emcc on PATH`,
  );
}

function fromConda(program, ...specs) {
  const prefix = condaPrefix(...specs);
  return prefix && join(prefix, 'bin', program);
}

const missing = (program) => stop(`${program} is missing. Install it, or micromamba to have it fetched for you.`);

/** The path of `cmake` or `ninja`. */
export const buildTool = (program) => which(program) ?? fromConda(program, program) ?? missing(program);

/**
 * The path of `clang-format` or `clang-tidy`. The pinned version comes first, as versions disagree on style.
 * The compiler's package brings the headers that clang-tidy needs.
 */
export const clangTool = (program) =>
  fromConda(program, `clang-tools=${CLANG_TOOLS}`, `clang-${CLANG_TOOLS}`) ?? which(program) ?? missing(program);

/** The path of `ruff`, which formats and lints the benchmark's Python. */
export const ruff = () => fromConda('ruff', `ruff=${RUFF}`) ?? which('ruff') ?? missing('ruff');

/** The path of a native C++ compiler. */
export const nativeCompiler = () =>
  process.env.CXX ??
  which('c++') ??
  which('clang++') ??
  fromConda('c++', 'cxx-compiler') ??
  missing('a C++20 compiler');
