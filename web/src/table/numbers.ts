export const MARKS = ['point', 'comma'] as const;
export type DecimalMark = (typeof MARKS)[number];

const PLAIN: Record<DecimalMark, RegExp> = { point: /^-?\d+(\.\d+)?$/, comma: /^-?\d+(,\d+)?$/ };
const INFINITY = /^(inf|infinity|∞)$/i;
/** Thousands come in threes, or in India in twos before the last three. */
const DIGITS: Record<DecimalMark, RegExp> = {
  point: /^(\d+|[1-9]\d{0,2}([, '’]\d{3})+|[1-9]\d?(,\d\d)+,\d{3}|(?=\.\d))(\.\d*)?(e[-+]?\d+)?$/i,
  comma: /^(\d+|[1-9]\d{0,2}([. '’]\d{3})+|(?=,\d))(,\d+)?(e[-+]?\d+)?$/i,
};
/** A currency before a number, or any short word after one: CHF 12, R$ 12, 12 kr, 1.5°C, 900円, 12K. */
const UNIT =
  /^(?:[A-Z]{3} |[A-Z]{1,2}\p{Sc}|(?:kr|Fr|Rs)\.? )|(?<=\d\s|[.,]\d+|\d(?=kr|[kKMB]$|[a-zA-Z]?\P{ASCII}))(?![年月日년월일])[\p{L}°][\p{L}/²³.]{0,5}$/u;
const NEGATIVE = /^-(.*)$|^(.*)-$|^\((.*)\)$/;

export const unitOf = (cell: string): string => UNIT.exec(cell)?.[0] ?? '';

/** The number in a cell, or NaN. Currency and percent signs are ignored; Shift-JIS has \ for the yen. */
export function readNumber(cell: string, mark: DecimalMark): number {
  if (PLAIN[mark].test(cell)) return Number(mark === 'point' ? cell : cell.replace(',', '.'));
  const signed = cell
    .normalize('NFKC')
    .replace(/[−–]/g, '-')
    .replace(/[\p{Sc}%\\]/gu, '')
    .trim();
  const negative = NEGATIVE.exec(signed);
  const digits = (negative ? (negative[1] ?? negative[2] ?? negative[3]) : signed.replace(/^\+/, '')).trim();
  const sign = negative ? -1 : 1;
  if (INFINITY.test(digits)) return sign * Infinity;
  if (!DIGITS[mark].test(digits)) return NaN;
  return (
    sign * Number(mark === 'point' ? digits.replace(/[, '’]/g, '') : digits.replace(/[. '’]/g, '').replace(',', '.'))
  );
}
