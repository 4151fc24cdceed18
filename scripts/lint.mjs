// Runs the formatters and linters. With --fix it formats instead, and mends what ESLint can.
import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { configureNative } from './lib/cmake.mjs';
import { output, root, run, runBin, say, stop } from './lib/run.mjs';
import { clangTool, emscripten, ruff } from './lib/toolchain.mjs';

const fix = process.argv.includes('--fix');
const cpp = output('git', ['ls-files', '--cached', '--others', '--exclude-standard', '*.cpp', '*.hpp'])
  .split('\n')
  .filter((file) => file !== '' && existsSync(join(root, file)));

/** The arguments that tell clang-tidy how a file is compiled. */
function compilation(file) {
  if (!file.startsWith('bindings/')) return ['-p', configureNative(), '--extra-arg=-Wno-unknown-warning-option', file];
  const { bin, env } = emscripten();
  const sysroot = join(output(join(bin, 'em-config'), ['CACHE'], { env }).trim(), 'sysroot');
  const target = [
    '--target=wasm32-unknown-emscripten',
    `--sysroot=${sysroot}`,
    '-isystem',
    join(sysroot, 'include', 'compat'),
  ];
  return [file, '--', '-std=c++20', '-msimd128', '-Isrc', '-Ibindings/embind', ...target];
}

async function tidy() {
  const program = clangTool('clang-tidy');
  const pending = cpp.filter((file) => file.endsWith('.cpp')).map(compilation);
  let failures = 0;
  const work = async () => {
    while (pending.length > 0) {
      await promisify(execFile)(program, ['--quiet', ...pending.pop()], { cwd: root }).catch((error) => {
        console.error(error.stdout || error.message);
        failures++;
      });
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  if (failures > 0) stop(`clang-tidy found faults in ${failures} files`);
}

run(clangTool('clang-format'), [...(fix ? ['-i'] : ['--dry-run', '--Werror']), ...cpp]);
run(ruff(), ['format', '--quiet', ...(fix ? [] : ['--check'])]);
run(ruff(), ['check', '--quiet']);
runBin('prettier', [fix ? '--write' : '--check', '--log-level=warn', '.']);
runBin('eslint', [...(fix ? ['--fix'] : []), '--max-warnings=0', '.']);
if (!fix) {
  say('running clang-tidy');
  await tidy();
}
