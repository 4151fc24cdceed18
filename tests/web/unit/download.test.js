import { fromNpy } from 'ndwindow';
import { column, load, noProgress } from './load.js';

const { writeCsv } = load('table/write.ts');
const { readTableFile } = load('table/read.ts');
const { rollSeries } = load('series/rolling-jobs.ts');
const { samplesAsNpy } = load('series/training-jobs.ts');

const linesOf = async (...columns) => (await writeCsv(columns, noProgress).text()).split('\r\n').slice(0, -1);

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
    [[0, 86_400_000], false, '1970-01-02'],
    [[1000, 86_400_000], false, '1970-01-02 00:00:00'],
    [[1, 86_400_000], false, '1970-01-02 00:00:00.000'],
    [[0, 86_400_000], true, '1970-01-02T00:00:00Z'],
  ])('writes the last of the dates %j (zoned: %s) as %s', async (times, zoned, text) => {
    expect((await linesOf({ ...column('t', times, 'date'), zoned })).at(-1)).toBe(text);
  });

  test('starts with the byte-order mark that Excel needs, and reads back with every digit', async () => {
    const rows = Array.from({ length: 45_000 }, (_, i) => i);
    const columns = [
      column(
        'time',
        rows.map((i) => i * 60_000),
        'date',
      ),
      column(
        '°C',
        rows.map((i) => (i % 7 ? Math.tan(i) : NaN)),
      ),
    ];
    const blob = writeCsv(columns, noProgress);
    expect([...new Uint8Array(await blob.slice(0, 3).arrayBuffer())]).toEqual([0xef, 0xbb, 0xbf]);
    const table = await readTableFile({ file: new File([blob], 'a.csv'), dialect: {} }, noProgress);
    expect(table.columns).toMatchObject(columns);
  });
});

test('rows are put in order of time before they are rolled, and the user is told', () => {
  const series = { time: column('t', [3, NaN, 1, 2, 2]), columns: [column('v', [8, 100, 1, 2, 4])] };
  const { results, note } = rollSeries({ series, by: 'rows', size: 2, options: {}, statistic: 'sum' }, noProgress);
  expect([...results[0].values]).toEqual([NaN, 3, 6, 12]);
  expect(note).toBe(' Sorted by “t”. Left out 1 row with no time.');
});

test('a time column with no times is refused', () => {
  const series = { time: column('t', [NaN]), columns: [column('v', [1])] };
  expect(() => rollSeries({ series }, noProgress)).toThrow('“t” holds no times.');
});

describe('downloaded training windows', () => {
  const task = (values, inputLength, part) => ({
    series: { columns: [column('v', values)] },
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
