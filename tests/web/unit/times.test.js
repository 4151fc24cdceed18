import { jest } from '@jest/globals';
import fc from 'fast-check';
import { attempt, read, readValues, valuesOf } from './tables.js';

describe('the times', () => {
  test.each([
    ['t;v\n01.2024;1\n12.2024;2\n', {}, ['2024-01-01', '2024-12-01']],
    ['Month,v\n2024.01,1\n2024.10,2\n', {}, ['2024-01-01', '2024-10-01']],
    ['t,v\nJan-24,1\nFeb-24,2\n', {}, ['2024-01-01', '2024-02-01']],
    ['t;v\n01.01.24;1\n01.02.24;2\n', {}, ['2024-01-01', '2024-02-01']],
    ['t,v\n2024 Jan,1\n', {}, ['2024-01-01']],
    ['Year,v\n2024,2\n2023,1\n', {}, ['2023-01-01', '2024-01-01']],
    ['t,v\n2024-01-01,1\n13/01/2024,2\n2024-01-15,3\n', {}, ['2024-01-01', '2024-01-13', '2024-01-15']],
    ['date,clock,v\n45000,09:30,1\n', {}, ['2023-03-15T09:30Z']],
    ['date,clock,v\n2024-01-01 00:00:00,09:30,1\n', {}, ['2024-01-01T09:30Z']],
    ['t;v\n05.03.24;1\n06.03.24;2\n', {}, ['2024-03-05', '2024-03-06']],
    ['t,v\n2024-03-30 12:00 CET,1\n2024-03-31 12:00 CEST,2\n', {}, ['2024-03-30T11:00Z', '2024-03-31T10:00Z']],
    [
      't,v\n2024-03-30 12:00,1\n2024-03-31 12:00,2\n',
      { zone: 'Europe/Berlin' },
      ['2024-03-30T11:00Z', '2024-03-31T10:00Z'],
    ],
    ['a,t,v\n2020-01-01,45000.5,1\n', { timeColumn: 2, format: 'Spreadsheet days' }, ['2023-03-15T12:00Z']],
    ['d,pace,v\n2024-01-11,5:30,1\n', { clockColumn: 0 }, ['2024-01-11']],
  ])('of %j, given %j, are %j', async (content, reading, expected) => {
    expect([...(await read(content, reading)).time.values]).toEqual(expected.map(Date.parse));
  });

  test('are not found in rates that look like months', async () => {
    expect(await read('rate\n1.2024\n1.2019\n')).toMatchObject({ time: undefined, columns: [{ name: 'rate' }] });
  });

  test('put the rows in order, and the user is told', async () => {
    const table = await read('t,v\n3,8\n,100\n1,1\n2,2\n2,4\n', { timeColumn: 1 });
    expect(valuesOf(table)).toEqual({ t: [1, 2, 2, 3], v: [1, 2, 4, 8] });
    expect(table.notes).toEqual(['Sorted by “t”.', 'Left out 1 row with no time.']);
  });

  test('must be there', () => expect(read('t,v\nsoon,1\n', { timeColumn: 1 })).rejects.toThrow('“t” holds no times'));
});

/** A table whose rows are numbered from 1, with these cells for times. */
const tableOf = (cells, name = 't') => `${name};v\n${cells.map((cell, i) => `${cell};${i + 1}`).join('\n')}`;

describe('a file with its newest row first', () => {
  test('has its rows of one time turned round too', async () => {
    expect((await readValues(tableOf(['2024-01-02', '2024-01-02', '2024-01-01']))).v).toEqual([3, 2, 1]);
    expect((await readValues('Year,Month\n2024,2\n2024,1\n2023,12\n')).Month).toEqual([12, 1, 2]);
  });

  test('is put in order by numbers that are named as dates', async () => {
    expect(await readValues(tableOf([202402, 202401], 'Month'))).toEqual({ Month: [202401, 202402], v: [2, 1] });
  });

  test.each([
    [['Sa, 20.01.2024', 'Fr, 19.01.2024']],
    [['Samstag, 20. Januar 2024', 'Freitag, 19. Januar 2024']],
    [['18 de marzo de 2024', '15 de marzo de 2024']],
    [['2024/12/30(月)', '2024/12/27(金)']],
    [['2024年12月30日', '2024年12月27日']],
    [['1 mrt 2024', '29 feb 2024']],
    [['1er mars 2024', 'mar. 27 févr. 2024']],
    [['Jan 20, 2024 at 2:30 PM', 'Jan 20, 2024 at 9:30 AM']],
    [['20240120', '20240119']],
  ])('is put in order when its dates are %j', async (cells) =>
    expect((await readValues(tableOf(cells))).v).toEqual([2, 1]),
  );

  test.each([
    [['02.дек.24', '29.ноя.24'], { language: 'ru' }],
    [['02.дек.24', '29.ноя.24'], { language: 'ru', pattern: 'dd.MMM.yy' }],
    [['1 kwietnia 2024', '29 marca 2024'], { language: 'pl' }],
    [['Q1 2024', 'Q4 2023'], { pattern: "'Q'q yyyy" }],
    [['2024Q1', '2023Q4'], { pattern: "yyyy'Q'q" }],
    [['2024-W05', '2024-W04'], { pattern: "kkkk-'W'WW" }],
    [['20240105T093000', '20240104T093000'], { pattern: "yyyyMMdd'T'HHmmss" }],
    [['2024-01-05 09.30', '2024-01-04 09.30'], { pattern: 'yyyy-MM-dd HH.mm' }],
    [['令和6年1月5日', '令和6年1月4日'], { pattern: "'令和'y年M月d日" }],
  ])('gets a question when they are %j, which %j answers', async (cells, answer) => {
    await expect(read(tableOf(cells))).rejects.toThrow(/row 2 of “t” is not understood as a date.*\(language\)$/);
    expect((await readValues(tableOf(cells), answer)).v).toEqual([2, 1]);
    expect((await readValues(tableOf(cells), { timeColumn: 0 })).v).toEqual([1, 2]);
  });

  test.each([
    [['6 Jan', '5 Jan'], 't'],
    [['6.1.', '5.1.'], 'Datum'],
    [['20/01', '19/01'], 't'],
    [['113/01/20', '113/01/19'], 't'],
    [['٢٠/٠١/٢٠٢٤', '١٩/٠١/٢٠٢٤'], 't'],
  ])('gets a question when they are %j, under %j', (cells, name) =>
    expect(read(tableOf(cells, name))).rejects.toThrow('is not understood as a date'),
  );
});

test.each([
  [['INV-2024-002', 'INV-2024-001']],
  [['Room 12', 'Room 7']],
  [['10.0.0.2', '10.0.0.1']],
  [['1.10.2', '1.9.3']],
])('names such as %j are no dates', async (cells) => expect(await readValues(tableOf(cells))).toEqual({ v: [1, 2] }));

describe('a date that is not read, among others that are,', () => {
  const content = tableOf(['2024-02-28', '2024-02-30', '2024-03-01']);

  test('loses its row only if the user says so', async () => {
    await expect(read(content)).rejects.toThrow('“2024-02-30” in row 3 of “t” is not understood');
    expect((await readValues(content, { unreadDates: 'leave out' })).v).toEqual([1, 3]);
  });

  test.each([
    ['yyyy-MM-dd', 'does not fit “yyyy-MM-dd”'],
    ["MM-dd 'y'", 'The pattern needs a year'],
    ['yyyy-kkkk-WW', 'does not fit'],
  ])('stays a question under the pattern %j', (pattern, message) =>
    expect(read(content, { pattern })).rejects.toThrow(new RegExp(`${message}.*\\(pattern\\)$`)),
  );
});

describe('an hour that comes twice', () => {
  const clocks = ['01:30', '02:00', '02:30', '02:00', '02:30', '03:00'].map((clock) => `2024-10-27 ${clock}`);
  const moments = clocks.map((_, i) => Date.parse('2024-10-26T23:30Z') + i * 1_800_000);
  const berlin = { zone: 'Europe/Berlin' };
  afterEach(() => jest.restoreAllMocks());

  test.each(['2025-01-15', '2025-07-15'])('is two hours, when the file is opened on %s', async (today) => {
    jest.spyOn(Date, 'now').mockReturnValue(Date.parse(today));
    expect(await readValues(tableOf(clocks), berlin)).toEqual({ t: moments, v: [1, 2, 3, 4, 5, 6] });
  });

  test('is two hours with the newest row first, and with one row an hour', async () => {
    expect(await readValues(tableOf(clocks.toReversed()), berlin)).toEqual({ t: moments, v: [6, 5, 4, 3, 2, 1] });
    const hourly = (_, i) => i % 2 === 1;
    expect((await readValues(tableOf(clocks.filter(hourly)), berlin)).t).toEqual(moments.filter(hourly));
  });

  test('is two hours in each group', async () => {
    const rows = clocks.flatMap((clock) => [`${clock},a,1`, `${clock},b,2`]);
    expect((await readValues(`t,g,v\n${rows.join('\n')}`, { ...berlin, groupColumn: 2 })).t).toEqual([
      ...moments,
      ...moments,
    ]);
  });
});

describe('groups', () => {
  const days = ['2024-01-03', '2024-01-02', '2024-01-01'];
  const content = `d,ticker,v\n${days.map((day, i) => `${day},AAA,${3 - i}\n${day},BBB,${30 - 10 * i}\n`).join('')}`;

  test('are found where a column of names accounts for the repeated times', async () => {
    const table = await read(content);
    expect(table.groups).toEqual({ name: 'ticker', labels: ['AAA', 'BBB'], counts: [3, 3] });
    expect(valuesOf(table).v).toEqual([1, 2, 3, 10, 20, 30]);
    expect((await read(content, { groupColumn: 0 })).groups).toBeUndefined();
  });

  test('are offered where the labels are numbers', async () => {
    const numbered = content.replaceAll('AAA', '7').replaceAll('BBB', '8');
    expect((await read(numbered)).notes).toContainEqual(expect.stringContaining('“Group by”'));
    expect(await read(numbered, { groupColumn: 2 })).toMatchObject({
      groups: { labels: ['7', '8'] },
      columns: [{ name: 'v' }],
    });
  });

  test('are not found where two kinds of row merely fall on one day', async () => {
    const rows = [1, 2, 3, 3, 4, 5, 6, 7].map((day, i) => `2024-01-0${day},${i % 2 ? 'food' : 'rent'},5`);
    expect((await read(`d,kind,v\n${rows.join('\n')}`)).groups).toBeUndefined();
  });
});

test('a column that another separator has taken away is a question', () =>
  expect(read('a;b;c;d\n1;2;3;4,5\n', { timeColumn: 4, separator: ',', headerRow: 0 })).rejects.toThrow(
    'The table has no column 4 now.',
  ));

test('whatever the cells and the corrections, the reader gives a table or a message of its own', async () => {
  const cell = fc.constantFrom(
    ...[
      '',
      'Total',
      'x, y',
      'date',
      '1',
      '1,5',
      '1.234',
      '2K',
      '1e300',
      '14:30',
      '25:30',
      '01.02.2024',
      '2024-10-27 02:00',
      '2024-01-05T10:00+01:00',
      '5 дек 24',
      '(月)',
    ],
  );
  const column = fc.nat(4);
  const reading = fc.record(
    {
      separator: fc.constantFrom(',', ';'),
      headerRow: fc.nat(5),
      timeColumn: column,
      clockColumn: column,
      groupColumn: column,
      format: fc.constantFrom('d M yy', 'yyyy', 'Unix seconds', 'Spreadsheet days', 'Numbers'),
      language: fc.constantFrom('ru', 'ar', 'ja'),
      pattern: fc.stringMatching(/^[ydMHhakWoEZz'. (-]{1,10}$/),
      unreadDates: fc.constant('leave out'),
      zone: fc.constant('Europe/Berlin'),
      rows: fc.dictionary(fc.nat(4).map(String), fc.boolean()),
    },
    { requiredKeys: [] },
  );
  const rows = fc.array(fc.array(cell, { minLength: 2, maxLength: 4 }), { minLength: 1, maxLength: 5 });
  const property = fc.asyncProperty(rows, reading, async (rows, reading) => {
    const { table, problem } = await attempt(`t;a;b;c\n${rows.map((row) => row.join(';')).join('\n')}`, reading);
    if (table) expect(table.time?.values.every(Number.isFinite) ?? true).toBe(true);
    else if (!problem.setting) expect(problem.message).toBe('No column holds numbers.');
  });
  await fc.assert(property, { seed: 24, numRuns: 500 });
});
