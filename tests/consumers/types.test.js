// The published declarations, as users' code meets them. The files of types/ are compiled, and then run.
import { run, temporaryFolder } from '../support/project.js';
import { compile, createProject } from './typescript.js';

const folder = temporaryFolder();
beforeAll(() => createProject(folder, 'types', ['@types/node']));

describe('in a Node project without the DOM library', () => {
  const claims = [
    ['the dtype is inferred from every kind of input', 'inputs.ts'],
    ['a result has the dtype of its function, of `dtype` or of `out`', 'results.ts'],
    ['arrays of known rank are iterated without casts', 'stacks.ts'],
    ['the rank is known where the input shows it, and is never in the way', 'ranks.ts'],
    ['batches and samples keep their dtypes through targets, with and split', 'training.ts'],
    ['buckets know their labels, their rank and which options go together', 'time.ts'],
    ['live windows need their options and times, and differences keep their rank', 'live.ts'],
    ['the reducers on all cores give promises of the ordinary results', 'parallel.ts'],
    ['files, Buffers and web streams are typed', 'node.ts'],
    ['sources give async sequences, and mapTiles the dtype of its function', 'sources.ts'],
    ['declarations can be emitted for exported results', 'library.ts'],
    ['CommonJS has the same types', 'commonjs.cts'],
    ['arrays typed by CommonJS fit the types of ES modules', 'mixed.ts'],
  ];
  const files = claims.map(([, file]) => file);
  let complaints;
  beforeAll(async () => {
    complaints = await compile(folder, files, { types: ['node'] });
  });

  test.each(claims)('%s', async (_, file) => {
    expect(complaints.filter((complaint) => complaint.startsWith(file))).toEqual([]);
    await run(folder, process.execPath, [`out/${file.replace(/ts$/, 'js')}`]);
  });

  test('the declarations themselves compile, with skipLibCheck off', () => {
    expect(complaints.filter((complaint) => !files.some((file) => complaint.startsWith(file)))).toEqual([]);
  });
});

describe('the declarations compile', () => {
  test('in a bundled browser project without @types/node, with ImageData, Blob and streams', async () => {
    const options = { module: 'preserve', lib: ['es2022', 'dom'], verbatimModuleSyntax: true };
    expect(await compile(folder, ['browser.ts', 'library.ts'], options)).toEqual([]);
  });

  test('with neither the DOM library nor @types/node, as for an AudioWorklet', async () => {
    expect(await compile(folder, ['library.ts'])).toEqual([]);
  });

  test('under exactOptionalPropertyTypes and noUncheckedIndexedAccess', async () => {
    const options = { lib: ['es2022', 'webworker'], exactOptionalPropertyTypes: true, noUncheckedIndexedAccess: true };
    expect(await compile(folder, ['training.ts'], options)).toEqual([]);
  });

  test('under the module resolution that ignores `exports`', async () => {
    const options = {
      module: 'commonjs',
      moduleResolution: 'node10',
      ignoreDeprecations: '6.0',
      lib: ['es2022', 'dom'],
    };
    expect(await compile(folder, ['commonjs.cts'], options)).toEqual([]);
  });
});
