// The print-out of an array.
import { partOf, type DType } from '../layout/dtype.js';
import { capacityOf, product, reach, type View } from '../layout/view.js';
import { elementAt, type Element } from './elements.js';

/** Larger arrays show only the ends of each axis. */
const MOST_SHOWN = 1000;
const LINE_WIDTH = 80;
const GAP = -1;

/** As many as tell every float16 from its neighbours. */
const FLOAT16_DIGITS = 5;

function formatNumber(value: number, dtype: DType): string {
  if (Number.isInteger(value) && Math.abs(value) < 1e16) return Object.is(value, -0) ? '-0' : String(value);
  for (let digits = 1; digits < 8 && dtype === 'float32'; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return String(short);
  }
  return String(Number(value.toPrecision(dtype === 'float16' ? FLOAT16_DIGITS : 8)));
}

function formatElement(element: Element, dtype: DType): string {
  if (typeof element === 'bigint') return String(element);
  if (typeof element === 'number') return formatNumber(element, dtype);
  const imaginary = formatNumber(element.im, partOf(dtype));
  return `${formatNumber(element.re, partOf(dtype))}${imaginary.startsWith('-') ? '' : '+'}${imaginary}j`;
}

/** For each axis, the indices to show, with GAP for those left out. */
function shownIndices(shape: readonly number[]): number[][] {
  const upTo = (count: number, first = 0): number[] => Array.from({ length: count }, (_, i) => first + i);
  if (product(shape) <= MOST_SHOWN) return shape.map((length) => upTo(length));
  const shown = shape.map((n) => (n > 6 ? [...upTo(3), GAP, ...upTo(3, n - 3)] : upTo(n)));
  // At a high rank even the ends are too many.
  for (let axis = 0; product(shown.map(({ length }) => length)) > 3 * MOST_SHOWN; axis++) {
    if (shape[axis] > 1) shown[axis] = [0, GAP];
    if (axis === shape.length - 1) break;
  }
  return shown;
}

/** The elements in brackets, aligned for a first line that starts `indent` columns in. */
export function formatElements(view: View, indent: number): string {
  const { shape, strides } = view;
  if (product(shape) === 0) return '[]';
  if (reach(view, 1) >= capacityOf(view)) return '<detached>';
  const shown = shownIndices(shape);
  let width = 0;
  const render = (axis: number, position: number): string => {
    if (axis === shape.length) {
      const text = formatElement(elementAt(view, position), view.dtype);
      width = Math.max(width, text.length);
      return text.padStart(width);
    }
    const parts = shown[axis].map((i) => (i === GAP ? '...' : render(axis + 1, position + i * strides[axis])));
    const margin = ' '.repeat(indent + axis + 1);
    if (axis < shape.length - 1) return `[${parts.join(`,\n${axis < shape.length - 2 ? '\n' : ''}${margin}`)}]`;
    const perLine = Math.max(Math.floor((LINE_WIDTH - margin.length) / (width + 2)), 1);
    return `[${parts.map((part, i) => (i === 0 ? '' : i % perLine === 0 ? `,\n${margin}` : ', ') + part).join('')}]`;
  };
  // The first pass finds the width of a column.
  render(0, view.offset);
  return render(0, view.offset);
}

export function format(view: View): string {
  return `NDArray(${formatElements(view, 'NDArray('.length)}, shape=[${view.shape.join(', ')}], dtype=${view.dtype})`;
}
