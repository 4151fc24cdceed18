// Lengths of time in words, whole and damaged, wherever one is taken.
import { buckets, ewm, liveWindow, rollingBy, rollingByStream } from 'ndwindow';
import { among, fields, forAll } from '../support/arbitraries.js';
import { anyEdits, edited } from '../support/damage.js';
import { expectError } from '../support/errors.js';
import { DAY, HOUR } from './twin.js';

const LENGTHS = { millisecond: 1, second: 1000, minute: 60_000, hour: HOUR, day: DAY, week: 7 * DAY };
const MONTHS = { month: 1, quarter: 3, year: 12 };
const UNITS = Object.keys({ ...LENGTHS, ...MONTHS });

const anyText = fields({
  count: among(['', '1 ', '2 ', '15 ', '007 ', '250000 ', '0 ']),
  unit: among(UNITS),
  ending: among(['', 's']),
  edits: anyEdits(12, [...'01 s.-+eS٣\n\u00a0', '9'.repeat(400)]).map((edits) => edits.slice(1)),
}).map(({ count, unit, ending, edits }) => edited(count + unit + ending, edits));

/** `{milliseconds}` or `{months}`, or neither for text that is no duration. */
function twinOf(text) {
  const words = text.split(' ');
  const [digits, word] = words.length === 1 ? ['1', text] : words;
  const unit = UNITS.find((name) => word === name || word === `${name}s`);
  if (words.length > 2 || !unit || !digits || [...digits].some((digit) => !'0123456789'.includes(digit))) return {};
  if (digits * (LENGTHS[unit] ?? MONTHS[unit] * 31 * DAY) >= 2 ** 53) return {};
  return unit in LENGTHS || Number(digits) === 0
    ? { milliseconds: digits * (LENGTHS[unit] ?? 0) }
    : { months: digits * MONTHS[unit] };
}

const x = [1, 2, 4, 8];
/** Each gives a result that shows the length, to the millisecond. */
const USES = {
  gap: (gap, times) => buckets(x, times, { gap }).sum().toArray(),
  every: (every, times) => [...buckets(x, times, { every, origin: 0, skipEmpty: true }).ends],
  span: (span, times) => rollingBy(x, times, span).sum().toArray(),
  halfLife: (halfLife, times) => ewm(x, { halfLife, times }).mean().toArray(),
  stream: (span, times) => rollingByStream(span, 'sum').push(x, times).toArray(),
  live: (span) => liveWindow({ span }).save().options.span,
};

test('a duration is its length in milliseconds or its months, and any other text is a RangeError', () => {
  const check = ({ text, use }) => {
    const { milliseconds, months } = twinOf(text);
    // Beyond these, an edge would be no date.
    if (milliseconds === 0 || milliseconds > 1e15 || months > 1e6) return;
    if (milliseconds) {
      const times = [0, milliseconds - 1, milliseconds, 2 * milliseconds + 1];
      return expect(USES[use](text, times)).toEqual(USES[use](milliseconds, times));
    }
    const end = Date.UTC(1970, months);
    if (months && use === 'every') return expect(USES.every(text, [0, 0, 0, 0])).toEqual([end]);
    if (months && use === 'span') return expect(USES.span(text, [0, 1, end - 1, end])).toEqual([1, 3, 7, 14]);
    expectError(() => USES[use](text, x), RangeError, /^\w+: (gap|every|span|halfLife) must be .*, got /s);
  };
  forAll(fields({ text: anyText, use: among(Object.keys(USES)) }), check, 1500);
});
