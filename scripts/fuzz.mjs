// Fuzzes the core against its slow twins, with libFuzzer under ASan and UBSan.
//   npm run fuzz                   every target, a minute each
//   npm run fuzz -- rolling 600    one target (or `all`), for so many seconds
//   npm run fuzz -- rolling FILE   runs again an input that failed
// Each target keeps its corpus in build/fuzz/corpus, and inputs that fail go to build/fuzz/failures.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import { buildFolder, configureNative } from './lib/cmake.mjs';
import { output, root, run, say, stop, which } from './lib/run.mjs';

/** Clang, once it has linked an empty fuzz target: the runtimes are often a package of their own. */
function fuzzingCompiler() {
  const compiler = process.env.FUZZ_CXX ?? which('clang++');
  const probe = 'extern "C" int LLVMFuzzerTestOneInput(const char*, unsigned long) { return 0; }';
  mkdirSync(join(root, 'build'), { recursive: true });
  const flags = ['-xc++', '-', '-fsanitize=fuzzer,address,undefined', '-o', join(root, 'build', 'fuzz-probe')];
  if (compiler && spawnSync(compiler, flags, { input: probe }).status === 0) return compiler;
  return stop(
    `fuzzing needs Clang 14 or later with libFuzzer, and ${compiler ? `${compiler} cannot link a fuzz target` : 'clang++ is not on PATH'}.\n` +
      '  - Debian and Ubuntu: apt install clang libclang-rt-dev\n' +
      "  - macOS: brew install llvm (Apple's Clang has no libFuzzer)\n" +
      '  - FUZZ_CXX names a Clang that is not on PATH',
  );
}

const [wanted = 'all', limit = '60'] = process.argv.slice(2);
const isTimed = /^[1-9]\d*$/.test(limit);
const input = resolve(process.env.INIT_CWD ?? '.', limit);
if (!isTimed && !existsSync(input)) stop(`expected a number of seconds or an input that failed, got '${limit}'`);

const folder = configureNative('fuzz', {
  CMAKE_CXX_COMPILER: fuzzingCompiler(),
  CMAKE_CXX_FLAGS: '-fsanitize=fuzzer-no-link',
  NDWINDOW_FUZZ: 'ON',
});
buildFolder(folder);
const fuzzer = join(folder, 'tests', 'core', 'ndwindow_fuzz');
const targets = [...new Set(output(fuzzer, ['--list']).trim().split('\n'))].sort();
if (!targets.includes(wanted) && !(isTimed && wanted === 'all')) {
  stop(`the target must be one of ${targets.join(', ')}, got '${wanted}'`);
}

function fuzz(target) {
  const [corpus, failures] = ['corpus', 'failures'].map((name) => join(folder, name, target));
  for (const path of [corpus, failures]) mkdirSync(path, { recursive: true });
  say(`fuzzing ${target} for ${limit} s`);
  // Short inputs leave most choices at their first option, so the full length is allowed from the start.
  const flags = [
    '-max_len=512',
    '-len_control=0',
    '-timeout=60',
    '-verbosity=0',
    '-print_funcs=0',
    '-print_final_stats=1',
  ];
  const args = [
    `--target=${target}`,
    ...flags,
    `-max_total_time=${limit}`,
    `-artifact_prefix=${failures}${sep}`,
    corpus,
  ];
  const { status, stderr } = spawnSync(fuzzer, args, { encoding: 'utf8', maxBuffer: Infinity });
  if (status === 0) return say(`${target}: no fault in ${/executed_units: (\d+)/.exec(stderr)[1]} inputs`);
  console.error(stderr);
  const failure = /Test unit written to (.+)/.exec(stderr)?.[1];
  return stop(`${target} failed${failure ? `. To run that input again: npm run fuzz -- ${target} ${failure}` : ''}`);
}

if (isTimed) (wanted === 'all' ? targets : [wanted]).forEach(fuzz);
else run(fuzzer, [`--target=${wanted}`, input]);
