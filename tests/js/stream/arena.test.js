import { arena, foldStream, rollingByStream, rollingStream, windowStream } from 'ndwindow';

test.each([
  ['windowStream', () => windowStream(1, { reuse: true }), [3]],
  ['rollingStream', () => rollingStream(1, 'sum', { reuse: true }), [3]],
  ['rollingByStream', () => rollingByStream(1, 'max', { reuse: true }), [3]],
  ['foldStream', () => foldStream(1, { reuse: true }), [[3]]],
])("a %s reuses room in its chunk's arena, and lets go of it at a reset", (_, make, chunk) => {
  const room = arena(4096);
  const stream = make();
  const input = room.array(chunk);
  const { data } = stream.push(input, 0);
  expect([data.buffer === input.data.buffer, [...data]]).toEqual([true, [3]]);

  room.reset();
  const later = room.zeros([256]);
  expect([...stream.push(chunk, 5).data]).toEqual([3]);
  expect(later.data.every((value) => value === 0)).toBe(true);
});
