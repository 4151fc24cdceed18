// Finds the build tools, and installs the missing ones into the user's cache folder.
import { existsSync, mkdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { attempt, output, say, stop, which } from './run.mjs';

// From 4.0.12 the module factory returns a promise, which a synchronous API cannot wait for.
const EMSCRIPTEN = '4.0.9';
// conda-forge's Emscripten pins Binaryen 117, which rejects the options that it is passed.
const BINARYEN = '121';
/** The oldest that CMakeLists.txt allows. */
const CMAKE = '3.21';
const CLANG_TOOLS = '21';
const RUFF = '0.14';
const NEWEST_NODE_LTS = '26';

/** Linux's tar leaves the emsdk's archives to xz. */
const EMSDK_NEEDS = ['git', 'python3', 'tar', ...(process.platform === 'linux' ? ['xz'] : [])];

if (process.platform === 'win32') {
  stop(
    'ndwindow does not build on Windows itself. Build it in WSL, or install a packed tarball, which needs no build.',
  );
}

const cache = process.env.NDWINDOW_CACHE ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'ndwindow');
const conda = which('micromamba', 'mamba', 'conda');
const failed = new Set();

/**
 * The folder `name` in the cache, or undefined. Unless an earlier run finished doing so, it is filled by `install`, if
 * that is given, which says whether it succeeded.
 */
function cached(name, install) {
  const folder = join(cache, name);
  const stamp = join(folder, '.installed');
  if (existsSync(stamp)) return folder;
  if (!install || failed.has(name)) return undefined;
  say(`installing ${name} into ${cache}`);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(cache, { recursive: true });
  if (!install(folder)) {
    failed.add(name);
    return undefined;
  }
  writeFileSync(stamp, '');
  return folder;
}

/** The prefix of a conda-forge package such as `binaryen=121`, or undefined where there is no conda, or it fails. */
export function condaPrefix(spec, ...companions) {
  const channel = ['--override-channels', '-c', 'conda-forge'];
  const install = (prefix) => attempt(conda, ['create', '-y', '-q', '-p', prefix, ...channel, spec, ...companions]);
  return cached(spec.replace('=', '-'), conda && install);
}

function fromConda(program, ...specs) {
  const prefix = condaPrefix(...specs);
  return prefix && join(prefix, 'bin', program);
}

const installEmsdk = (folder) =>
  attempt('git', [
    'clone',
    '--depth=1',
    `--branch=${EMSCRIPTEN}`,
    'https://github.com/emscripten-core/emsdk.git',
    folder,
  ]) &&
  attempt(join(folder, 'emsdk'), ['install', EMSCRIPTEN]) &&
  attempt(join(folder, 'emsdk'), ['activate', EMSCRIPTEN]);

const lackedByEmsdk = () => EMSDK_NEEDS.filter((program) => !which(program));

const within = (bin, extra) => ({ bin, env: { ...process.env, PATH: bin + delimiter + process.env.PATH, ...extra } });

/** conda-forge's Emscripten in `bin`, if a Binaryen that it can link with is to be had. */
function withBinaryen(bin) {
  const binaryen = process.env.EM_BINARYEN_ROOT ?? condaPrefix(`binaryen=${BINARYEN}`);
  return binaryen && within(bin, { EM_BINARYEN_ROOT: binaryen });
}

function emscriptenOnPath() {
  const emcc = which('emcc');
  if (!emcc || !output(emcc, ['--version']).includes(` ${EMSCRIPTEN}`)) return undefined;
  // conda's emcc is a link to PREFIX/lib/emscripten-VERSION/emcc.py.
  const isCondas = existsSync(join(dirname(realpathSync(emcc)), '..', '..', 'conda-meta'));
  return isCondas ? withBinaryen(dirname(emcc)) : within(dirname(emcc));
}

function emscriptenFromConda() {
  const prefix = condaPrefix(`emscripten=${EMSCRIPTEN}`);
  return prefix && withBinaryen(join(prefix, 'bin'));
}

function emscriptenFromEmsdk(install) {
  const emsdk = cached(`emsdk-${EMSCRIPTEN}`, lackedByEmsdk().length === 0 && install);
  return emsdk && within(join(emsdk, 'upstream', 'emscripten'));
}

/** An emsdk that is already there comes before conda, which may have failed and would be tried for every build. */
const emscriptenWithoutCloning = () => emscriptenOnPath() ?? emscriptenFromEmsdk() ?? emscriptenFromConda();

const waysToEmscripten = () =>
  `Emscripten ${EMSCRIPTEN}, in one of these ways:\n` +
  '  - from conda-forge, with micromamba, mamba or conda on PATH; it has none for Linux on Arm\n' +
  `  - from the official emsdk, with ${lackedByEmsdk().join(', ') || 'access to github.com and its downloads'}\n` +
  `  - with its emcc on PATH; conda-forge's also needs Binaryen ${BINARYEN}, whose prefix EM_BINARYEN_ROOT names`;

const stopForLackOf = (needs) =>
  stop(`building needs what follows. Install it, then run the command again.\n- ${needs.join('\n- ')}`);

/** `{bin, env}`: the folder of `emcc`, and the environment to run it in. Its own Node never reaches the tests. */
export const emscripten = () =>
  emscriptenWithoutCloning() ?? emscriptenFromEmsdk(installEmsdk) ?? stopForLackOf([waysToEmscripten()]);

const BUILD_TOOLS = { cmake: `CMake ${CMAKE} or later`, ninja: 'Ninja' };

function buildToolOnPath(program) {
  const path = which(program);
  if (!path || program !== 'cmake') return path;
  const [version = ''] = /\d+\.\d+/.exec(output(path, ['--version'])) ?? [];
  return version.localeCompare(CMAKE, 'en', { numeric: true }) >= 0 ? path : undefined;
}

const findBuildTool = (program) => buildToolOnPath(program) ?? fromConda(program, program);

/** The path of `cmake` or `ninja`. */
export const buildTool = (program) => findBuildTool(program) ?? stopForLackOf([BUILD_TOOLS[program]]);

/**
 * Makes sure of every tool that building the package needs. What cannot be fetched is listed in one message, before
 * anything is downloaded.
 */
export function requireBuildTools() {
  const programs = Object.keys(BUILD_TOOLS);
  // Without conda, these searches download nothing.
  if (!conda) {
    const needs = programs.filter((program) => !findBuildTool(program)).map((program) => BUILD_TOOLS[program]);
    if (!emscriptenWithoutCloning() && lackedByEmsdk().length > 0) needs.push(waysToEmscripten());
    if (needs.length > 0) stopForLackOf(needs);
  }
  // Whether conda has a package shows only on asking, so the small ones come first.
  programs.forEach(buildTool);
  emscripten();
}

const missing = (program) => stop(`${program} is missing. Install it, or micromamba to have it fetched for you.`);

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
  process.env.CXX ?? which('c++', 'clang++') ?? fromConda('c++', 'cxx-compiler') ?? missing('a C++20 compiler');

/** The path of the newest Node with long-term support, or undefined where conda cannot fetch it. */
export const newestNode = () => fromConda('node', `nodejs=${NEWEST_NODE_LTS}`);
