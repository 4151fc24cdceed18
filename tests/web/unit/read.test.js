import { array, toNpy, zeros } from 'ndwindow';
import { attempt, read, readValues, valuesOf } from './tables.js';

const CLEAN =
  'date,place,température,load\n2024-01-05,Zürich,-3.25,1200.5\n2024-01-13,Genève,0.75,980\n2024-02-20,Bern,4,14500.75\n';
const DAYS = [Date.UTC(2024, 0, 5), Date.UTC(2024, 0, 13), Date.UTC(2024, 1, 20)];
const EXPECTED = { date: DAYS, température: [-3.25, 0.75, 4], load: [1200.5, 980, 14500.75] };
const european = CLEAN.replaceAll(',', ';').replaceAll('.', ',');
const withDates = (form) => CLEAN.replace(/(\d{4})-(\d\d)-(\d\d)/g, form);
const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');

describe('a file gives the same table', () => {
  test.each([
    ['when it is clean', CLEAN],
    ['with a byte-order mark', `\ufeff${CLEAN}`],
    ['in UTF-16 with tabs', utf16(CLEAN.replaceAll(',', '\t'))],
    ['in big-endian UTF-16', utf16(CLEAN).swap16()],
    ['with a remark in a column that has no name', CLEAN.replaceAll('\n', ',\n').replace('980,', '980,dividend')],
    ['with yen after each number', CLEAN.replace(/(\d)\n/g, '$1円\n')],
    ['with roubles after each number', european.replace(/(\d)\n/g, '$1р.\n').replace('1200', '1 200')],
    ['with the yen sign of Shift-JIS', CLEAN.replace(/([\d.]+)\n/g, '\\$1\n')],
    ['with a title that starts as a bitmap does', `BMI by day\n${CLEAN}`],
    ['under wider details', `Export,Depot,North,January,Final\n\n${CLEAN}`],
    ['right under wider details', `Export,Depot,North,January,Final\n${CLEAN}`],
    ['under a small table of details', `lat,lon,height,offset,zone\n52.5,13.4,38,0,GMT\n\n${CLEAN}`],
    ['with a row of units in words', CLEAN.replace('\n', '\nday,town,degrees,kilowatts\n')],
    [
      'under the three header rows of pandas',
      CLEAN.replace('date', 'Price').replace('\n', '\nTicker,AB,AB,AB\ndate,,,\n'),
    ],
    ['with a currency after each number', european.replace(/(\d)\n/g, '$1 EUR\n').replace('1200', '1.200')],
    ['with crowns and spaces', european.replace(/(\d)\n/g, '$1 kr\n').replace('1200', '1 200')],
    ['with a currency before each number', CLEAN.replace(/([\d.]+)\n/g, 'CHF $1\n')],
    ['with two-digit years last', withDates('$3/$2/24')],
    ['with Unix nanoseconds', withDates((date) => `${Date.parse(date)}000000`)],
    ['with separate accents', CLEAN.normalize('NFD')],
    ['with mixed line ends', CLEAN.replace('\n', '\r\n').replace('980\n', '980\r')],
    ['with semicolons and decimal commas', european],
    ['with thousands points', european.replace('1200', '1.200').replace('14500', '14.500')],
    ['with quoted thousands commas', CLEAN.replace('1200.5', '"1,200.5"')],
    ['with spaces after the commas', CLEAN.replaceAll(',', ', ')],
    ['with a line break in a cell', CLEAN.replace('Bern', '"Bern,\nold town"')],
    ["with Excel's separator line", `sep=;\n${european}`],
    ['under a title', `Weather, by day\n\n${european}`],
    ['under export details', `Exported,2024-03-01,,\nRows,3,,\n,,,\n${CLEAN}`],
    ['under group names', `,,Measured,\n${CLEAN}`],
    ['with a row of units', CLEAN.replace('\n', '\n-,-,°C,kW\n')],
    ['with empty rows and a last separator', CLEAN.replaceAll('\n', ',\n,,,\n \n')],
    ['above a total and a source', `${CLEAN}Total,,1.5,16681.25\nSource: our own\n`],
    ['with the day first', withDates('$3/$2/$1')],
    ['with the month first', withDates('$2/$3/$1')],
    ['with dates as eight digits', withDates('$1$2$3')],
    ['with serial dates', withDates((date) => Date.parse(date) / 86_400_000 + 25_569)],
    ['with Unix seconds', withDates((date) => Date.parse(date) / 1000)],
  ])('%s', async (_, content) => expect(await readValues(content)).toEqual(EXPECTED));
});

describe('the header', () => {
  test.each([
    ['may be absent', '1,2.5\n3,4.5\n', { 'column 1': [1, 3], 'column 2': [2.5, 4.5] }],
    ['may have empty and repeated names', ',a,a\n0,1,2\n', { 'column 1': [0], a: [1], 'a (2)': [2] }],
    ['may have years as names', 'date,2023\n2024-01-05,1\n2024-01-13,2\n', { date: DAYS.slice(0, 2), 2023: [1, 2] }],
    ['may have names such as 1M', 'fund,1M,3M\na,1,2\n', { '1M': [1], '3M': [2] }],
    ['may stand over one column of decimal commas', 'value\n1,5\n-2,25\n', { value: [1.5, -2.25] }],
    ['may stand over one such column under a title', 'My data\n\nvalue\n1,5\n-2,25\n', { value: [1.5, -2.25] }],
    ['is not a first row that lacks its value', 'place,value\nBern,NA\nThun,2\n', { value: [NaN, 2] }],
    ['may be the numbers that pandas gives', '0,1,2\n5.5,6,7\n', { 0: [5.5], 1: [6], 2: [7] }],
    ['may be those numbers after an index', ',0\n0,5\n', { 'column 1': [0], 0: [5] }],
    ['is not a count that starts at 0', '0\n1\n', { 'column 1': [0, 1] }],
    ['is not a line of export details', 'Report,Sales\n\nplace,pm25\nThun,2\n', { pm25: [2] }],
  ])('%s', async (_, content, expected) => expect(await readValues(content)).toEqual(expected));
});

describe('what is ambiguous', () => {
  const dates = 'when,value\n01/02/2024,1\n01/03/2024,2\n';
  const numbers = 'a;b\n1;1.234\n2;5.678\n';

  test('is refused with the cell, the row and the setting that settles it', async () => {
    await expect(read(dates)).rejects.toThrow(
      '“01/02/2024” in row 2 of “when” 1 February 2024 or 2 January 2024? (format)',
    );
    await expect(read(numbers)).rejects.toThrow(/“1.234” in row 2 of “b”.*decimalMark/);
    await expect(read('a,b\n1,"1,234"\n')).rejects.toThrow(/“1,234” in row 2/);
  });

  test('is read as the user then says', async () => {
    expect((await readValues(dates, { format: 'd M yy' })).when).toEqual([Date.UTC(2024, 1, 1), Date.UTC(2024, 2, 1)]);
    expect((await readValues(dates, { format: 'M d yy' })).when).toEqual([Date.UTC(2024, 0, 2), Date.UTC(2024, 0, 3)]);
    expect((await readValues(numbers, { decimalMark: 'comma' })).b).toEqual([1234, 5678]);
    expect(await readValues('1,5\n2,5\n', { separator: ';' })).toEqual({ 'column 1': [1.5, 2.5] });
  });

  test('is settled by another column, or by commas between the cells', async () => {
    expect((await readValues('a;b\n0,5;1.234\n')).b).toEqual([1234]);
    expect((await readValues('a,b\n1,1.234\n')).b).toEqual([1.234]);
  });
});

describe('a question', () => {
  test.each([
    [
      't,v\n24-01-11,1\n24-01-12,2\n',
      '24 January 2011 or 11 January 2024? (format)',
      { format: 'yy M d' },
      { t: [Date.UTC(2024, 0, 11), Date.UTC(2024, 0, 12)], v: [1, 2] },
    ],
    [
      't,v\n2024-01-11 14:30 IST,1\n',
      'Which zone is “2024-01-11 14:30 IST” in row 2 of “t” in? (zone)',
      { zone: 'Asia/Kolkata' },
      { t: [Date.UTC(2024, 0, 11, 9)], v: [1] },
    ],
    [
      'way,force\nmetres,newtons\n1,2\n',
      'Which is the header: row 1 or row 2? (headerRow)',
      { headerRow: 1 },
      { way: [1], force: [2] },
    ],
    [
      '0,1\n0.5,0.9\n',
      'Is row 1, “0, 1”, the header or data? (headerRow)',
      { headerRow: 0 },
      { 'column 1': [0, 0.5], 'column 2': [1, 0.9] },
    ],
  ])('about %j has an answer that settles it', async (content, message, answer, expected) => {
    await expect(read(content)).rejects.toThrow(message);
    expect(await readValues(content, answer)).toEqual(expected);
  });

  test('is asked of days that have no year', () =>
    expect(read('t,v\nJan 24,1\nJan 25,2\n')).rejects.toThrow('Does “Jan 24” in row 2 of “t” end in a year?'));

  test('is not asked when one cell far down settles it', async () => {
    const { time } = await read(`t,v\n${'01/02/2024,1\n'.repeat(1001)}01/13/2024,2\n`);
    expect([time.values[0], time.values.at(-1)]).toEqual([Date.UTC(2024, 0, 2), Date.UTC(2024, 0, 13)]);
  });
});

describe('real rows stay', () => {
  test.each([
    [
      'with a pace beside the date',
      'Date,Time\n2024-01-05,23:30\n2024-01-13,25:30\n',
      { Date: DAYS.slice(0, 2), Time: [23.5, 25.5] },
    ],
    [
      'with a dated firm called Total',
      'd,firm,v\n2024-01-05,Shell,12\n2024-01-13,Total,12\n',
      { d: DAYS.slice(0, 2), v: [12, 12] },
    ],
    ['with a Total that is no sum', 'firm,v\nShell,12\nBP,5\nTotal,13\n', { v: [12, 5, 13] }],
    ['above a second section', 'a,b\n1,2\n\nc,d\n3,4\n5,6\n', { a: [1, NaN, 3, 5], b: [2, NaN, 4, 6] }],
    ['that look like a date with commas', 'a,b\n1,10-12\n2,11-13\n', { a: [1, 2] }],
    ['beside names that start with numbers', 'seat,v\n1 A,2\n2 B,3\n', { v: [2, 3] }],
    ['above a Total that is one', 'firm,v\nShell,12\nBP,5\nTotal,17\n', { v: [12, 5] }],
    ['in a column of mostly errors', 'a;b\n1;#NV\n2;#NV\n3;1,5\n', { a: [1, 2, 3], b: [NaN, NaN, 1.5] }],
    ['in a column of mostly one word', 'a;b\n1;k.A.\n2;k.A.\n3;1,5\n', { a: [1, 2, 3], b: [NaN, NaN, 1.5] }],
  ])('%s', async (_, content, expected) => expect(await readValues(content)).toEqual(expected));

  test('or go, as the user says', async () => {
    expect(await readValues('firm,v\nShell,12\nBP,5\nTotal,17\n', { rows: { 2: false, 4: true } })).toEqual({
      v: [5, 17],
    });
  });
});

test('numbers in different units are never mixed', async () => {
  const table = await read('n,way\n1,1.5 km\n2,2.5 km\n3,3.5 km\n4,1.5 m\n5,950\n');
  expect(valuesOf(table).way).toEqual([1.5, 2.5, 3.5, NaN, NaN]);
  expect(table.notes).toEqual(['“way” is in “km”.', expect.stringMatching(/^“1.5 m” in row 5/)]);
});

test.each([
  ['2.92M 121.93K 950 -1.1B', [2_920_000, 121_930, 950, -1.1e9]],
  ['12K 950 3K', [12_000, 950, 3000]],
  ['2.5M 1.5M', [2.5, 1.5]],
  ['293.5_K 294_K 295.5_K 296', [293.5, 294, 295.5, NaN]],
])('of the letters in %j, those that are multiples count', async (cells, expected) => {
  const rows = cells.split(' ').map((cell, i) => `${i + 1},${cell.replace('_', ' ')}`);
  expect((await readValues(`n,v\n${rows.join('\n')}`)).v).toEqual(expected);
});

test('a remark beyond the header is left alone where it cannot be part of a cell', async () => {
  expect(await readValues('a,b\n1,2\n3,4,dividend\n')).toEqual({ a: [1, 3], b: [2, 4] });
  for (const content of ['v,note\n2,fine\n1,200.5,ok\n', 'a,b,\n1,2,\n3,1,200.5,\n'])
    await expect(read(content)).rejects.toThrow('Row 3 has 3 cells');
});

test('the preview has each cell beside its reading, and the rows that were left out', async () => {
  expect((await attempt('Prices\nd;v\n13.01.2024;1.200,5\n')).preview).toEqual([
    { number: 1, cells: ['Prices'], role: 'left-out' },
    { number: 2, cells: ['d', 'v'], role: 'header' },
    { number: 3, cells: ['13.01.2024', '1.200,5'], role: 'data', read: ['2024-01-13', '1200.5'] },
  ]);
});

describe('the notes', () => {
  test('name the first cell that could not be read, and say nothing of empty ones', async () => {
    const table = await read('a,b\n1,1\n2,\n3,n/a\n4,about 4\n5,#DIV/0!\n6,6\n7,7\n');
    expect(valuesOf(table).b).toEqual([1, NaN, NaN, NaN, NaN, 6, 7]);
    expect(table.notes).toEqual([
      '“about 4” in row 5 of “b” is not a number and counts as missing, like 1 more cell there.',
    ]);
  });

  test('name the rows and columns that were left out', async () => {
    expect((await read(`Weather\n${CLEAN}Total,,1.5,2\n`)).notes).toEqual([
      'Left out 2 rows: row 1 (“Weather”), row 6 (“Total  1.5 2”).',
      'Not used, as they hold no numbers: “place”.',
    ]);
  });

  test('say how lines such as 1,5 were read', async () => {
    expect((await read('value\n1,5\n')).notes).toEqual([expect.stringContaining('read as part of the values')]);
    expect((await read('1,5\n2,5\n')).notes).toEqual([expect.stringContaining('There is no header')]);
  });

  test('say that a column of times has joined its dates', async () => {
    const table = await read('Date;Time;kW\n16/12/2006;17:24:00;4\n');
    expect(valuesOf(table)).toEqual({ Date: [Date.UTC(2006, 11, 16, 17, 24)], kW: [4] });
    expect(table.notes).toEqual(['The times of “Time” were added to “Date”.']);
  });
});

test('measurements that look like serial dates stay numbers', async () => {
  expect(await readValues('time,updates\n45000,45000\n')).toEqual({ time: [45000], updates: [45000] });
});

test('quoted cells and row numbers survive the seams between chunks of a long file', async () => {
  const text = `n,remark\n${Array.from({ length: 30_000 }, (_, i) => `${i},"one, ""two""\n${'x'.repeat(60)}"\n`).join('')}`;
  const { n } = await readValues(text);
  expect([n.length, n.every((value, i) => value === i)]).toEqual([30_000, true]);
  await expect(read(`${text}1,"open\n`)).rejects.toThrow('Row 30002 has a quotation mark');
});

test.each([
  ['an empty file', '', 'The file is empty.'],
  ['a header alone', 'a,b\n', 'No rows of numbers'],
  ['dates alone', 'date\n2024-01-01\n', 'No column holds numbers.'],
  ['an unclosed quote', 'a,b\n1,2\n3,"4\n5,6\n', 'Row 3 has a quotation mark'],
  ['a cell cut in two', 'a,b\n1,2\n3,1,200.5\n', 'Row 3 has 3 cells, but the header in row 1 names 2.'],
  ['two kinds of decimal mark', 'a;b\n1;1.5\n2;2,5\n', '“2,5” in row 3 of “b” is not written like the other numbers.'],
  ['two orders of date', 'a,b\n13/01/2024,1\n01/14/2024,2\n', '“01/14/2024” in row 3 of “a” is not written like'],
  ['binary data', new Uint8Array([80, 75, 3, 4, 0, 0]), 'NUL bytes'],
  ['a series along a row', `${'1,'.repeat(2000)}1\n`, 'This table has more than 1,000 columns'],
])('%s is refused with its cause', (_, content, message) => expect(read(content)).rejects.toThrow(message));

test('a spreadsheet is refused with the cure', () =>
  expect(read('PK', {}, 'Book.XLSX')).rejects.toThrow('Save its sheet as CSV'));

describe('an .npy file', () => {
  test('gives a column for a vector, and one for each column of a matrix', async () => {
    expect(await readValues(toNpy(BigInt64Array.of(1n, -2n)), {}, 'a.NPY')).toEqual({ 'column 1': [1, -2] });
    const matrix = array(Float32Array.of(1, 2, 3, NaN), { shape: [2, 2] });
    expect(await readValues(toNpy(matrix), {}, 'a.npy')).toEqual({ 'column 1': [1, 3], 'column 2': [2, NaN] });
  });

  test('with too many rows is refused', () =>
    expect(read(toNpy(new Uint8Array(5e6 + 1)), {}, 'a.npy')).rejects.toThrow('more than 5,000,000 rows'));

  test('of another rank is refused with its shape', () =>
    expect(read(toNpy(zeros([2, 3, 4])), {}, 'a.npy')).rejects.toThrow('float64 [2, 3, 4]'));
});
