import { fromNpy } from 'ndwindow';
import { column, load, noProgress } from './load.js';

const { readTableFile, samplesAsNpy, seriesAsCsv } = load('series/jobs.ts');

const textOf = async (series) => (await seriesAsCsv(series, noProgress).text()).split('\r\n').slice(0, -1);
const linesOf = (...columns) => textOf({ columns });
const tableOf = async (content) =>
  (await readTableFile({ file: new File([content], 'a.csv'), reading: {} }, noProgress)).table;

describe('downloaded CSV', () => {
  test.each(['=1+1', '+cmd', '-2+3', '@SUM(A1)', '\t=1', ' =1', '=1\n+2', '＝1'])(
    'keeps the name %j from running as a formula',
    async (name) => {
      expect(await linesOf(column(name, [1]))).toEqual([`"'${name}"`, '1']);
    },
  );

  test('quotes names, so that no separator can start a new cell in one', async () => {
    expect(await linesOf(column('a;=1', [1]), column('say "b"', [2]))).toEqual(['"a;=1","say ""b"""', '1,2']);
  });

  test('leaves negative numbers as numbers, and missing ones empty', async () => {
    expect(await linesOf(column('a', [-1.5, -1e-7]), column('b', [NaN, 2]))).toEqual(['"a","b"', '-1.5,', '-1e-7,2']);
  });

  test.each([
    ['2023-01-02 00:00:00+01:00', '2023-07-03 00:00:00+02:00'],
    ['2024-03-09 01:00:00.005704', '2024-03-09 01:00:00.005705'],
    ['9.1.2024', '15.01.2024 14:30'],
    ['1700000000123456789', '1700000001123456789'],
  ])('keeps the times %s and %s as they were written', async (earlier, later) => {
    const table = await tableOf(`time,v\n${later},2\n${earlier},1\n`);
    expect(await textOf(table)).toEqual(['"time","v"', `${earlier},1`, `${later},2`]);
  });

  test('starts with the byte-order mark that Excel needs, and reads back with every digit', async () => {
    const rows = Array.from({ length: 45_000 }, (_, i) => i);
    const time = {
      ...column(
        'time',
        rows.map((i) => i * 60_000),
      ),
      isDate: true,
    };
    const columns = [
      column(
        '°C',
        rows.map((i) => (i % 7 ? Math.tan(i) : NaN)),
      ),
    ];
    const blob = seriesAsCsv({ time, columns }, noProgress);
    expect([...new Uint8Array(await blob.slice(0, 3).arrayBuffer())]).toEqual([0xef, 0xbb, 0xbf]);
    expect(await tableOf(blob)).toMatchObject({ time, columns });
  });
});

describe('downloaded training windows', () => {
  const task = (values, inputLength, part) => ({
    columns: [column('v', values)],
    options: { inputLength, targetLength: 1, step: 1, skipMissing: true, dtype: 'float32' },
    part,
  });

  test('leave out the samples with a missing value', async () => {
    const cut = async (part) =>
      fromNpy(await samplesAsNpy(task([1, 2, 3, NaN, 5, 6, 7], 2, part), noProgress).arrayBuffer());
    expect((await cut('x')).toArray()).toEqual([
      [[1], [2]],
      [[5], [6]],
    ]);
    expect((await cut('y')).toArray()).toEqual([[[3]], [[7]]]);
  });

  test('are refused when they would be too large', () => {
    expect(() => samplesAsNpy(task(new Float64Array(100_000), 50_000, 'x'), noProgress)).toThrow('the limit is 500 MB');
  });
});
