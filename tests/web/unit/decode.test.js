import { load } from './load.js';

const { readText } = load('files/decode.ts');

const fileOf = (hex) => Buffer.concat([Buffer.from('a,b\r\n1,'), Buffer.from(hex, 'hex'), Buffer.from('\r\n')]);
const JAPANESE = fileOf('93fa9574');

test.each([
  ['shift_jis', '93fa9574', '日付'],
  ['gbk', 'c8d5c6da', '日期'],
  ['windows-1251', 'c4e0f2e0', 'Дата'],
  ['windows-1250', '7ab3', 'zł'],
  ['windows-1252', '636166e9', 'café'],
])('a file in %s is a question, with its line among the choices', (encoding, hex, word) => {
  const asked = readText(fileOf(hex));
  expect([asked.text, asked.encoding, asked.lines[encoding]]).toEqual([undefined, undefined, `1,${word}`]);
  expect(readText(fileOf(hex), { chosen: encoding }).text).toBe(`a,b\n1,${word}\n`);
});

test('the line in question is the first that is not UTF-8, however far down', () => {
  const bytes = Buffer.concat([Buffer.from('größe\n'.repeat(50_000)), JAPANESE]);
  expect(readText(bytes).lines.shift_jis).toBe('1,日付');
});

test('the last answer serves a file that it fits, and never one in UTF-8', () => {
  expect(readText(JAPANESE, { remembered: 'shift_jis' })).toMatchObject({
    encoding: 'shift_jis',
    text: 'a,b\n1,日付\n',
  });
  expect(readText(fileOf('636166e9'), { remembered: 'shift_jis' }).text).toBeUndefined();
  expect(readText(Buffer.from('café'), { remembered: 'windows-1251' })).toEqual({ encoding: 'utf-8', text: 'café' });
});

test('a damaged file can be read as UTF-8 all the same', () =>
  expect(readText(fileOf('ff'), { chosen: 'utf-8' }).text).toBe('a,b\n1,\ufffd\n'));
