import { execFileSync } from 'node:child_process';
import { repository } from '../../support/project.js';

/** What `call` gives or throws in a Node with this many GiB of address space. Node reserves 10 for each memory. */
function withAddressSpace(gibibytes, call, flags = '') {
  const input = `import * as nd from 'ndwindow'; try { console.log(${call}); } catch (error) { console.log(String(error)); }`;
  const command = `ulimit -v ${gibibytes * 2 ** 20} && exec "$0" ${flags} --input-type=module`;
  return execFileSync('sh', ['-c', command, process.execPath], { cwd: repository, input, encoding: 'utf8' }).trim();
}

// Other systems do not enforce `ulimit -v`.
(process.platform === 'linux' ? describe : describe.skip)('under ulimit -v', () => {
  test('the core names the lack of address space, and a cure that works', () => {
    expect(withAddressSpace(4, 'nd.arange(3).size')).toMatch(
      /^Error: arange: .* could not start: no address space is left.*--disable-wasm-trap-handler/,
    );
    expect(withAddressSpace(4, 'nd.arange(3).size', '--disable-wasm-trap-handler')).toBe('3');
  });

  test('an arena too many names it too, and not its size', () => {
    expect(withAddressSpace(32, 'Array.from({ length: 100 }, () => nd.arena(1024))')).toMatch(
      /^RangeError: arena: no address space is left.*fewer arenas/,
    );
  });

  test('an arena names its size where a smaller one would fit', () => {
    expect(withAddressSpace(2, 'nd.arena(1920 * 2 ** 20)', '--disable-wasm-trap-handler')).toBe(
      'RangeError: arena: 2013265920 bytes are more than this runtime can allocate',
    );
  });
});
