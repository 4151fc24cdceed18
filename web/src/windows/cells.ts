import { element } from '../ui/dom.js';

/** What stands outside the array under the constant boundary. No element of `arange` has this value. */
export const FILL = -1;

/** An element of `arange(length)` as a square, coloured by its value. */
export function cell(value: number, length: number, isMarked = false): HTMLElement {
  const kind = value === FILL ? ' fill' : isMarked ? ' marked' : '';
  return element('span', { className: `cell${kind}`, style: `--hue: ${10 + (290 * value) / length}` }, `${value}`);
}

export const sourceCells = (length: number): HTMLElement[] => Array.from({ length }, (_, value) => cell(value, length));

/**
 * Lights the source cells of whichever row has the pointer or the focus.
 * The rows are one tab stop, and the arrow keys move among them.
 */
export function linkToSource(rows: HTMLElement[], source: HTMLElement[]): void {
  const light = (row?: HTMLElement): void => {
    source[0].parentElement!.classList.toggle('probing', row !== undefined);
    for (const each of source) each.classList.remove('lit', 'borrowed');
    for (const each of row?.querySelectorAll('.cell:not(.fill)') ?? []) {
      source[Number(each.textContent)].classList.add('lit', ...(each.matches('.marked') ? ['borrowed'] : []));
    }
  };
  rows.forEach((row, i) => {
    row.tabIndex = i === 0 ? 0 : -1;
    row.onpointerenter = () => light(row);
    row.onpointerleave = () => light(rows.find((each) => each === document.activeElement));
    row.onblur = () => light();
    row.onfocus = () => {
      for (const each of rows) each.tabIndex = each === row ? 0 : -1;
      light(row);
    };
    row.onkeydown = (event) => {
      const moves: Record<string, number | undefined> = {
        ArrowUp: i - 1,
        ArrowDown: i + 1,
        Home: 0,
        End: rows.length - 1,
      };
      const next = moves[event.key];
      if (next === undefined) return;
      event.preventDefault();
      rows[next]?.focus();
    };
  });
}
