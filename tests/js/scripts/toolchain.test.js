import { temporaryFolder } from '../../support/project.js';
import { BUILD_TOOLS, cmake, conda, emcc, FOR_EMSDK, machineWith } from './machine.js';

const folder = temporaryFolder();
const machine = (programs) => machineWith(folder, programs);

const CLONING = ['git clone', 'emsdk install 4.0.9', 'emsdk activate 4.0.9'];
const BY_EMSDK = ['npm ci', '~/cache/emsdk-4.0.9/upstream/emscripten/emcmake with its own Binaryen'];
const BY_CONDA = ['npm ci', '~/cache/emscripten-4.0.9/bin/emcmake with ~/cache/binaryen-121'];

describe('Emscripten', () => {
  test('on PATH is used as it is', () => {
    const { log } = machine({ ...BUILD_TOOLS, emcc: emcc('4.0.9'), conda: conda() }).build();
    expect(log).toEqual(['npm ci', '~/bin/emcmake with its own Binaryen']);
  });

  test('comes from conda, once, where that on PATH has another version', () => {
    const { build } = machine({ ...FOR_EMSDK, emcc: emcc('4.0.12'), micromamba: conda() });
    const fetched = ['conda cmake', 'conda ninja', 'conda emscripten=4.0.9', 'conda binaryen=121'];
    expect(build().log).toEqual([...fetched, ...BY_CONDA]);
    expect(build().log).toEqual(BY_CONDA);
  });

  test('comes from the emsdk where there is no conda', () => {
    expect(machine({ ...BUILD_TOOLS, ...FOR_EMSDK }).build().log).toEqual([...CLONING, ...BY_EMSDK]);
  });

  test.each([
    ['emscripten', ['conda emscripten=4.0.9']],
    ['binaryen', ['conda emscripten=4.0.9', 'conda binaryen=121']],
  ])('comes from the emsdk where conda has no %s, and conda is not asked again', (lacking, asked) => {
    const { build } = machine({ ...BUILD_TOOLS, ...FOR_EMSDK, mamba: conda(`${lacking}*`) });
    expect(build().log).toEqual([...asked, ...CLONING, ...BY_EMSDK]);
    expect(build().log).toEqual(BY_EMSDK);
  });

  test('is asked for, with what the emsdk lacks, where conda fails too', () => {
    const { said, log } = machine({ ...BUILD_TOOLS, python3: '', tar: '', xz: '', conda: conda('*') }).build();
    expect(said).toMatch(/Emscripten 4\.0\.9, in one of these ways.*official emsdk, with git\n/s);
    expect(log).toEqual(['conda emscripten=4.0.9']);
  });

  test('is cloned again after a clone that failed', () => {
    const { build, put } = machine({ ...BUILD_TOOLS, ...FOR_EMSDK, git: 'mkdir "$5"; exit 1' });
    expect(build().said).toMatch(/git clone .* failed.*official emsdk, with access to github/s);
    put('bin/git', FOR_EMSDK.git);
    expect(build().log).toEqual([...CLONING, ...BY_EMSDK]);
  });
});

describe("conda's own emcc on PATH", () => {
  function build(programs, variables) {
    const activated = machine({ ...BUILD_TOOLS, ...programs });
    activated.activateCondasEmscripten('4.0.9');
    return activated.build(variables);
  }

  test('is given a Binaryen that it can link with', () => {
    const expected = ['conda binaryen=121', 'npm ci', '~/env/bin/emcmake with ~/cache/binaryen-121'];
    expect(build({ conda: conda() }).log).toEqual(expected);
  });

  test('keeps the Binaryen that the user names', () => {
    const { log } = build({ conda: conda() }, { EM_BINARYEN_ROOT: '/opt/binaryen' });
    expect(log).toEqual(['npm ci', '~/env/bin/emcmake with /opt/binaryen']);
  });

  test('is passed over where no Binaryen is to be had', () => {
    expect(build(FOR_EMSDK).log).toEqual([...CLONING, ...BY_EMSDK]);
    expect(build({})).toEqual({ said: expect.stringContaining('EM_BINARYEN_ROOT'), log: [] });
  });
});

describe('nothing is downloaded', () => {
  test.each([
    ['with git and python3 alone', FOR_EMSDK, ['CMake 3.21 or later', 'Ninja']],
    ['with an old CMake', { ...FOR_EMSDK, cmake: cmake('3.9.6'), ninja: '' }, ['CMake 3.21 or later']],
    ['without Ninja', { emcc: emcc('4.0.9'), cmake: cmake('4.0.1') }, ['Ninja']],
    ['on a bare machine', {}, ['CMake 3.21 or later', 'Ninja', 'Emscripten 4.0.9']],
  ])('%s, and one message lists all that is missing', (_, programs, needs) => {
    const { said, log } = machine(programs).build();
    expect(said.match(/(?<=^- )[^,\n]+/gm)).toEqual(needs);
    expect(log).toEqual([]);
  });

  test('where a tool on PATH is a folder, or a file that cannot be run', () => {
    const { build, put } = machine(FOR_EMSDK);
    put('bin/cmake/readme', '');
    put('bin/ninja', '', 0o644);
    expect(build()).toEqual({ said: expect.stringMatching(/CMake.*Ninja/s), log: [] });
  });

  test('once conda has failed to fetch CMake', () => {
    const { said, log } = machine({ ...FOR_EMSDK, conda: conda('*') }).build();
    expect(said).toContain('- CMake 3.21 or later');
    expect(log).toEqual(['conda cmake']);
  });

  test('on Windows, where the message points to WSL and the tarball', () => {
    const asWindows = '--import=data:text/javascript,Object.defineProperty(process,"platform",{value:"win32"})';
    const outcome = machine({ ...BUILD_TOOLS, ...FOR_EMSDK, conda: conda() }).build({}, [asWindows]);
    expect(outcome).toEqual({ said: expect.stringMatching(/^\[ndwindow\] .*WSL.*tarball.*\n$/), log: [] });
  });
});
