import { load } from './load.js';

const { readNumber } = load('table/numbers.ts');
const { DAY_SHAPES, readByPattern, readClock, readDate } = load('table/dates.ts');

const momentOf = ([clock, offset = 0]) => clock - offset * 60_000;
/** Every moment that some format reads in a cell. */
const readings = (cell, language) =>
  [...new Set(DAY_SHAPES.map((format) => momentOf(readDate(cell, format, language))))].filter(Number.isFinite);

test.each([
  ['-3.25', -3.25, NaN],
  ['-3,25', NaN, -3.25],
  ['1.234', 1.234, 1234],
  ['1,234', 1234, 1.234],
  ['0.234', 0.234, NaN],
  ['1,234,567.5', 1234567.5, NaN],
  ['12,34,567', 1234567, NaN],
  ['1.234.567,5', NaN, 1234567.5],
  ['1\u202f234,5', NaN, 1234.5],
  ["1'234.5", 1234.5, NaN],
  ['.5', 0.5, NaN],
  ['+7', 7, 7],
  ['1,5E-3', NaN, 0.0015],
  ['−4', -4, -4],
  ['(4)', -4, -4],
  ['4-', -4, -4],
  ['-$4', -4, -4],
  ['１２', 12, 12],
  ['12 %', 12, 12],
  ['-inf', -Infinity, -Infinity],
  ['', NaN, NaN],
  ['0x10', NaN, NaN],
  ['12 kg', NaN, NaN],
  ['1,2,3', NaN, NaN],
  ['2024-01', NaN, NaN],
])('%j is %d with a decimal point and %d with a decimal comma', (cell, point, comma) => {
  expect([readNumber(cell, 'point'), readNumber(cell, 'comma')]).toEqual([point, comma]);
});

test.each([
  ['2024-03-05', '2024-03-05T00:00Z'],
  ['2024/3/5', '2024-03-05T00:00Z'],
  ['2024年3月5日', '2024-03-05T00:00Z'],
  ['2024-03', '2024-03-01T00:00Z'],
  ['25.03.2024', '2024-03-25T00:00Z'],
  ['15. Mrz 24', '2024-03-15T00:00Z'],
  ['5 août 2024', '2024-08-05T00:00Z'],
  ['05MAR2024', '2024-03-05T00:00Z'],
  ['Mar-24', '2024-03-01T00:00Z'],
  ['2024-03-05 14:30:00 CET', '2024-03-05T13:30Z'],
  ['2024-07-05 2:30 PM PDT', '2024-07-05T21:30Z'],
  ['2024-03-05 14:30 -03:30', '2024-03-05T18:00Z'],
  ['5 Mar 2024', '2024-03-05T00:00Z'],
  ['05-MAR-24', '2024-03-05T00:00Z'],
  ['5-Mar-99', '1999-03-05T00:00Z'],
  ['5. März 2024', '2024-03-05T00:00Z'],
  ['March 5th, 2024', '2024-03-05T00:00Z'],
  ['Mar 2024', '2024-03-01T00:00Z'],
  ['Tue, 05 Mar 2024 14:30:00 GMT', '2024-03-05T14:30Z'],
  ['2024-03-10 02:30', '2024-03-10T02:30Z'],
  ['2024-03-05T14:30:15.25Z', '2024-03-05T14:30:15.250Z'],
  ['2024-03-05T14:30:00+05:30', '2024-03-05T09:00Z'],
  ['2024-03-05 14:30:00 -0800', '2024-03-05T22:30Z'],
  ['2024-03-05 12:05 AM', '2024-03-05T00:05Z'],
  ['2024-03-05, 12:05\u202fp.m.', '2024-03-05T12:05Z'],
  ['2024-03-05 14:30 GMT+1', '2024-03-05T13:30Z'],
  ['2024-03-05 14:30 UTC-3:30', '2024-03-05T18:00Z'],
  ['Tue Mar 05 2024 14:30:00 GMT+0100 (Central European Standard Time)', '2024-03-05T13:30Z'],
  ['Sa, 20.01.2024', '2024-01-20T00:00Z'],
  ['Samstag, 20. Januar 2024', '2024-01-20T00:00Z'],
  ['18 de marzo de 2024', '2024-03-18T00:00Z'],
  ['2024/12/30(月)', '2024-12-30T00:00Z'],
  ['2024年12月30日月曜日', '2024-12-30T00:00Z'],
  ['2024년 12월 30일', '2024-12-30T00:00Z'],
  ['1 mrt 2024', '2024-03-01T00:00Z'],
  ['2024-02-29 24:00', '2024-03-01T00:00Z'],
])('%j can only be %s', (cell, iso) => expect(readings(cell)).toEqual([Date.parse(iso)]));

test('a date of three numbers follows the format', () => {
  const formats = ['d M yy', 'M d yy', 'yy M d'];
  expect(formats.map((format) => readDate('01/02/03', format)[0])).toEqual(
    ['2003-02-01', '2003-01-02', '2001-02-03'].map(Date.parse),
  );
});

test('a time keeps its microseconds and the offset of its clock', () => {
  expect(readDate('1970-01-01 01:00:00.005704+01:00', 'yy M d')).toEqual([3_600_005.704, 60]);
});

test.each([
  '2023-02-29',
  '2024-13-01',
  '2024-01-00',
  '2024-01-01 25:00',
  '2024-01-01 13:00 PM',
  '5 Foo 2024',
  '12',
  '1.2.345',
  '5 jui 2024',
  '12:30',
  'Q1 2024',
  'Week 5 2024',
  'SO-2024-01',
  '12 (2024)',
])('%j is not a date', (cell) => expect(readings(cell)).toEqual([]));

test.each([
  ['29.ноя.24', 'ru', '2024-11-29'],
  ['среда, 15 мая 2024 г.', 'ru', '2024-05-15'],
  ['5 listopada 2024', 'pl', '2024-11-05'],
  ['5. listopada 2024.', 'hr', '2024-10-05'],
  ['5 Şubat 2024', 'tr', '2024-02-05'],
  ['2024年1月5日 星期五', 'zh', '2024-01-05'],
])('%j in %s is %s', (cell, language, iso) => expect(readings(cell, language)).toEqual([Date.parse(iso)]));

test.each([
  ['29.ноя.24', 'dd.MMM.yy', 'ru', '2024-11-29'],
  ['sexta-feira, 5 de janeiro de 2024', "EEEE, d 'de' MMMM 'de' yyyy", 'pt', '2024-01-05'],
  ['Q2 2024', "'Q'q yyyy", undefined, '2024-04-01'],
  ['2024-W05', "kkkk-'W'WW", undefined, '2024-01-29'],
  ['05/Jan/2024:14:30:00 +0100', 'dd/MMM/yyyy:HH:mm:ss ZZZ', undefined, '2024-01-05T13:30Z'],
])('%j by the pattern %j in %s is %s', (cell, pattern, language, iso) =>
  expect(momentOf(readByPattern(cell, pattern, language))).toBe(Date.parse(iso)),
);

test('a time of day stands alone', () => {
  expect([readClock('1:02:03'), readClock('2024-01-01 1:02')]).toEqual([3_723_000, NaN]);
});
