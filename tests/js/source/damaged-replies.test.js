// Replies whose status, headers or length are wrong in any way, from a `fetch` that uses no network.
import { jest } from '@jest/globals';
import fc from 'fast-check';
import { openSource } from 'ndwindow';
import { replyTo } from '../../support/range-server.js';
import { among, fields, forAllAsync, listOf } from '../support/arbitraries.js';
import { anyEdits, edited } from '../support/damage.js';
import { byteAt } from '../support/sources.js';

const WORDS = [...'019-/*, .e', 'bytes', 'W/', '9'.repeat(20), '9'.repeat(400)];
const HEADERS = ['Content-Range', 'Content-Range', 'Content-Length', 'Content-Encoding', 'ETag', 'Retry-After'];

/** The damage to one reply. A body is always that of its range before the edits, if perhaps shorter or longer. */
const anyDamage = fc.oneof(
  fields({ header: among(HEADERS), edits: anyEdits(20, WORDS) }),
  fields({ hidden: among(HEADERS) }),
  fields({
    status: among([200, 201, 206, 301, 404, 416, 429, 503]),
    header: among(['Retry-After', 'Content-Range']),
    edits: anyEdits(2, WORDS),
  }),
  fields({ moreBytes: among([-Infinity, -1, 1]) }),
  fields({ startsLater: fc.constant(true) }),
  fc.constant({}),
);

function damagedReply(file, { method, headers: { Range } }, damage, isHiding) {
  const { header, edits, hidden, status, moreBytes = 0, startsLater } = damage;
  // Where Content-Range is hidden, nothing could tell another range from the right one.
  const range = startsLater && !isHiding ? Range.replace(/\d+/, (start) => Number(start) + 1) : Range;
  const reply = replyTo({ method, headers: { range } }, { body: file, headers: { ETag: '"one"' } });
  const body = Buffer.concat([reply.body], Math.max(reply.body.length + moreBytes, 0));
  const headers = new Headers({ ...reply.headers, 'Content-Length': body.length });
  if (isHiding) headers.delete('Content-Range');
  if (hidden) headers.delete(hidden);
  if (header) headers.set(header, edited(headers.get(header) ?? '', edits));
  return new Response(body, { status: status ?? reply.status, headers });
}

afterEach(() => jest.restoreAllMocks());

test('a source gives the bytes of its file or a RangeError with a cause, and reads again once the replies are right', async () => {
  const timers = jest.spyOn(globalThis, 'setTimeout').mockImplementation((wake) => void setImmediate(wake));
  const outcomes = { read: 0, refused: 0 };
  const refused = (error) => {
    // A size that no file has is refused as a shape is.
    if (/^RangeError: openSource: .*(is too large|has Infinity bytes)/.test(error)) return;
    expect(String(error)).toMatch(/^RangeError: (openSource|read): cannot (open|read bytes)/);
    expect(String(error.cause)).toMatch(/^Error: |^RangeError: \S+ bytes came in place of/);
    outcomes.refused++;
  };
  const check = async ({ size, isHiding, atOpening, damages }) => {
    const file = Uint8Array.from({ length: size }, (_, i) => byteAt(i));
    // Several wrong replies at opening may agree with each other, and then describe another file.
    const pending = atOpening ? damages.map((damage, i) => (i === damages.length - 1 ? damage : {})) : [];
    const fetch = async (_, request) => damagedReply(file, request, pending.shift() ?? {}, isHiding);
    const source = await openSource('https://example.invalid/data.bin', { dtype: 'uint8', fetch }).catch(refused);
    if (source === undefined) return expect(atOpening).toBe(true);
    if (!atOpening) pending.push(...damages);
    const start = source.shape[0] >> 1;
    const expectRight = ({ data }) => {
      expect([source.shape, Buffer.compare(data, file.subarray(start))]).toEqual([[size], 0]);
      outcomes.read++;
    };
    await source.read(start).then(expectRight, refused);
    pending.length = 0;
    if (!atOpening) expectRight(await source.read(start));
  };
  const model = {
    size: among([1, 2, 100, 4096, 4097, 9000]),
    isHiding: fc.boolean(),
    atOpening: fc.boolean(),
    damages: listOf(anyDamage, 1, 4),
  };
  await forAllAsync(fields(model), check, 1500);
  expect(Math.min(outcomes.read, outcomes.refused)).toBeGreaterThan(200);
  expect(timers.mock.calls.filter(([, wait = 0]) => !(wait >= 0 && wait <= 30_000))).toEqual([]);
});
