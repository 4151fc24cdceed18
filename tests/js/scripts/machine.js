// A machine for the build script to run on, whose PATH holds only stand-ins. They download nothing, and keep a log.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { repository } from '../../support/project.js';

const script = (body) => `#!/bin/sh\nPATH=/usr/bin:/bin\n${body}\n`;

/** Ends the build at its first step, and tells which Emscripten and Binaryen it was given. */
const EMCMAKE = 'echo "$0 with ${EM_BINARYEN_ROOT:-its own Binaryen}" >> "$HOME/log"; exit 1';

export const cmake = (version) => `echo "cmake version ${version}"`;
export const emcc = (version) => `echo "emcc (Emscripten gcc/clang-like replacement) ${version} (0123abc)"`;

/** A conda that fails for the packages that match the shell pattern `lacking`. */
export const conda = (lacking = 'none') => `
  prefix=$5 package=$9
  echo "conda $package" >> "$HOME/log"
  mkdir -p "$prefix/bin"
  case $package in ${lacking}) exit 1;; esac
  cp "$HOME/parts/emcmake" "$prefix/bin"`;

const GIT = `
  echo "git $1" >> "$HOME/log"
  mkdir -p "$5/upstream/emscripten"
  cp "$HOME/parts/emsdk" "$5"
  cp "$HOME/parts/emcmake" "$5/upstream/emscripten"`;

export const FOR_EMSDK = { git: GIT, python3: '', tar: '', xz: '' };
export const BUILD_TOOLS = { cmake: cmake('3.21.0'), ninja: '' };

/** A home in `parent` with a fresh clone. `programs` gives the shell commands of each stand-in, by its name. */
export function machineWith(parent, programs) {
  const home = mkdtempSync(join(parent, 'home-'));
  const put = (path, body, mode = 0o755) => {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), script(body), { mode });
  };
  for (const name of ['scripts', 'package.json', 'CMakeLists.txt']) {
    cpSync(join(repository, name), join(home, 'clone', name), { recursive: true });
  }
  for (const name of ['src', 'bindings']) mkdirSync(join(home, 'clone', name));
  put('parts/emcmake', EMCMAKE);
  put('parts/emsdk', 'echo "emsdk $*" >> "$HOME/log"');
  const npm = 'echo "npm $1" >> "$HOME/log"';
  for (const [name, body] of Object.entries({ npm, ...programs })) put(`bin/${name}`, body);
  if (programs.emcc) put('bin/emcmake', EMCMAKE);

  return {
    put,
    /** Lays out an Emscripten as conda does, with its `bin` on PATH. */
    activateCondasEmscripten(version) {
      put('env/lib/emscripten/emcc.py', emcc(version));
      put('env/bin/emcmake', EMCMAKE);
      symlinkSync('../lib/emscripten/emcc.py', join(home, 'env/bin/emcc'));
      mkdirSync(join(home, 'env/conda-meta'));
    },
    /** Runs the build, and gives `{said, log}`: its messages, and what the stand-ins did. The home is written `~`. */
    build(variables = {}, nodeFlags = []) {
      writeFileSync(join(home, 'log'), '');
      const env = { HOME: home, PATH: `${home}/env/bin:${home}/bin`, NDWINDOW_CACHE: `${home}/cache`, ...variables };
      const args = [...nodeFlags, join(home, 'clone/scripts/build.mjs')];
      const { stderr, status } = spawnSync(process.execPath, args, { env, encoding: 'utf8' });
      expect(status).toBe(1);
      const log = readFileSync(join(home, 'log'), 'utf8').replaceAll(home, '~');
      return { said: stderr, log: log.split('\n').filter(Boolean) };
    },
  };
}
