import { load } from './load.js';

const { viewFor } = load('files/routing.ts');

test.each([
  [['PHOTO.JPG'], 'series', 'image'],
  [['prices.csv'], 'text', 'series'],
  [['x.npy'], 'image', 'series'],
  [['x.npy'], 'windows', 'windows'],
  [['x.npz'], 'windows', 'windows'],
  [['TRAIN.BIN'], 'series', 'windows'],
  [['train.bin'], 'text', 'windows'],
  [['table.txt'], 'series', 'series'],
  [['story.txt'], 'image', 'text'],
  [['notes.md'], 'series', 'text'],
  [['unknown'], 'image', 'image'],
  [['unknown'], 'speed', 'text'],
  [['a.csv', 'b.csv'], 'windows', 'series'],
  [['a.csv', 'b.md'], 'series', 'text'],
])('%j dropped on %s goes to %s', (names, inSight, expected) => {
  const files = names.map((name) => ({ name, type: '' }));
  expect(viewFor(files, inSight)).toBe(expected);
});

test('a file whose name says nothing goes by its type', () => {
  expect(viewFor([{ name: 'capture', type: 'image/png' }], 'text')).toBe('image');
});
