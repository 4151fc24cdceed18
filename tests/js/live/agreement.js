// Holding results that came a value at a time against those of the one-shot call.
import { randomSource } from '../support/values.js';

/** Each gives the values of a hostile series, from a source of random numbers. */
const TEXTURES = {
  noise: (random) => () => 200 * random() - 100,
  ties: (random) => () => Math.floor(3 * random()) / 10,
  rising: (random) => (i) => i + random(),
  falling: (random) => (i) => -i - random(),
  offset: (random) => () => 1e9 + 1e-4 * random(),
  huge: (random) => () => 1.7e308 * (2 * random() - 1),
  tiny: (random) => () => 1e-300 * random(),
  everyMagnitude: (random) => (i) => (1 + random()) * 10 ** (((37 * Math.floor(i / 8)) % 600) - 300),
};
const HAZARDS = [NaN, NaN, NaN, Infinity, -Infinity, 1e20, 0, -0];

export const TEXTURE_NAMES = Object.keys(TEXTURES);

/** A function that gives the next value. One in `rarity` is missing, infinite or a spike. */
export function hostileValues(texture, seed, rarity) {
  const random = randomSource(seed);
  const valueAt = TEXTURES[texture](random);
  let i = 0;
  return () => (random() * rarity < 1 ? HAZARDS[Math.floor(random() * HAZARDS.length)] : valueAt(i++));
}

/** How far apart two right results of a statistic over these cells may lie. */
function slackOf(name, wanted, cells) {
  const magnitude = (share) => cells.reduce((sum, value) => sum + share * Math.abs(value || 0), 0);
  if (name === 'sum') return magnitude(2e-12);
  if (name === 'mean') return magnitude(2e-12 / cells.filter((value) => !Number.isNaN(value)).length);
  if (name === 'skew' || name === 'kurt') return 2e-8 * (1 + Math.abs(wanted));
  return ({ var: 2e-9, std: 2e-9, rms: 2e-12 }[name] ?? 0) * Math.abs(wanted) + 2 * Number.MIN_VALUE;
}

export function expectAgreement(name, got, wanted, cells) {
  if (Object.is(got, wanted) || (Number.isFinite(wanted) && Math.abs(got - wanted) <= slackOf(name, wanted, cells)))
    return;
  throw new Error(`${name} is ${got}, not ${wanted}; its ${cells.length} cells begin ${cells.slice(0, 30).join(' ')}`);
}
