// The C++ library as users get it: installed by CMake into an empty prefix, and found from another project.
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { buildTool, nativeCompiler } from '../../scripts/lib/toolchain.mjs';
import { repository, run, temporaryFolder } from '../support/project.js';

const BUILD_MILLISECONDS = 900_000;
const read = (path) => readFileSync(join(repository, path), 'utf8');
const { version } = JSON.parse(read('package.json'));

const programs = [
  {
    name: 'example',
    source: read('examples/windows.cpp'),
    output: [
      '[1, 2, 3] has mean 2.000',
      '[2, 3, 4] has mean 3.000',
      '[3, 4, 1] has mean 2.667',
      '[4, 1, 2] has mean 2.333',
    ].join('\n'),
  },
  ...Array.from(
    read('docs/cpp.md').matchAll(/```cpp\n([^`]+)```\s+```text\n([^`]+)\n```/g),
    ([, source, output], i) => ({
      name: `manual${i + 1}`,
      source,
      output,
    }),
  ),
];

const folder = temporaryFolder();
const prefix = join(folder, 'prefix');
const cmake = (...args) => run(folder, buildTool('cmake'), args, { timeout: BUILD_MILLISECONDS });

async function build(source, target, ...definitions) {
  const tools = [`-DCMAKE_MAKE_PROGRAM=${buildTool('ninja')}`, `-DCMAKE_CXX_COMPILER=${nativeCompiler()}`];
  await cmake('-S', source, '-B', target, '-GNinja', ...tools, ...definitions);
  await cmake('--build', target, '--parallel', String(availableParallelism()));
}

beforeAll(async () => {
  // Without optimisation the library compiles several times as fast.
  await build(repository, 'library', '-DCMAKE_BUILD_TYPE=None');
  await cmake('--install', 'library', '--prefix', prefix);
  rmSync(join(folder, 'library'), { recursive: true });

  const lines = [
    'cmake_minimum_required(VERSION 3.21)',
    'project(consumer CXX)',
    'set(CMAKE_CXX_SCAN_FOR_MODULES OFF)',
    `find_package(ndwindow ${version} EXACT REQUIRED)`,
    'link_libraries(ndwindow::ndwindow)',
    'add_compile_options(-Wall -Wextra -Wpedantic -Werror)',
  ];
  for (const { name, source } of programs) {
    writeFileSync(join(folder, `${name}.cpp`), source);
    lines.push(`add_executable(${name} ${name}.cpp)`);
  }
  writeFileSync(join(folder, 'CMakeLists.txt'), lines.join('\n'));
  await build(folder, 'consumer', `-DCMAKE_PREFIX_PATH=${prefix}`);
}, BUILD_MILLISECONDS);

test('the public header is the only one installed', () => {
  const headers = readdirSync(prefix, { recursive: true }).filter((path) => path.endsWith('.hpp'));
  expect(headers).toEqual([join('include', 'ndwindow', 'ndwindow.hpp')]);
});

test('the manual has programs to run', () => {
  expect(programs.map(({ name }) => name)).toContain('manual1');
});

test.each(programs)(
  '$name builds against the installed library, and prints what it should',
  async ({ name, output }) => {
    expect((await run(folder, join(folder, 'consumer', name), [])).trimEnd()).toBe(output);
  },
);
