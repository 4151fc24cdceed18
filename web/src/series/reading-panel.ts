// Shows how a file was read, and takes the user's corrections.
import { COUNTS, DAY_FORMATS } from '../table/dates.js';
import type { Outcome, PreviewRow, Reading } from '../table/table.js';
import { menu, type Menu } from '../ui/controls.js';
import { box, element, span } from '../ui/dom.js';
import { shortened } from '../ui/format.js';

type Name = Exclude<keyof Reading, 'rows'>;
type Options = (readonly [value: string, label: string])[];

const PREVIEW_COLUMNS = 30;
const LABELS: Record<Name, string> = {
  headerRow: 'Header row',
  timeColumn: 'Time column',
  clockColumn: 'Time of day from',
  format: 'Time format',
  zone: 'Time zone',
  decimalMark: 'Decimal mark',
  separator: 'Separator',
};
const NUMBERED: readonly Name[] = ['headerRow', 'timeColumn', 'clockColumn'];
const named = (names: readonly string[]): Options => names.map((name) => [name, name]);

function optionsOf({ names, preview }: Outcome): Record<Name, Options> {
  const columns: Options = [['0', 'None'], ...names.map((name, i) => [`${i + 1}`, shortened(name)] as const)];
  return {
    headerRow: [['0', 'None'], ...preview.map(({ number }) => [`${number}`, `Row ${number}`] as const)],
    timeColumn: columns,
    clockColumn: columns,
    format: [...Object.entries(DAY_FORMATS), ...named([...Object.keys(COUNTS), 'Numbers'])],
    zone: named([...new Set(['UTC', ...Intl.supportedValuesOf('timeZone')])]),
    decimalMark: Object.entries({ point: 'Point: 1,234.5', comma: 'Comma: 1.234,5' }),
    separator: Object.entries({ ',': 'Comma', ';': 'Semicolon', '\t': 'Tab', '|': 'Bar' }),
  };
}

export class ReadingPanel {
  /** What the user has said about the file. */
  reading: Reading = {};
  private readonly menus = (Object.keys(LABELS) as Name[]).map((name): [Name, Menu<string>] => [
    name,
    menu<string>(LABELS[name], [], ''),
  ]);
  private readonly table = element('table');
  private readonly preview = element(
    'div',
    { className: 'preview', tabIndex: 0, role: 'group', ariaLabel: 'Rows as read' },
    this.table,
  );
  readonly element = element(
    'details',
    { className: 'reading', open: true, hidden: true },
    element('summary', {}, 'How the file was read'),
    box('reading-settings', ...this.menus.map(([, control]) => control.element)),
    this.preview,
  );

  constructor(private readonly onChange: () => void) {
    for (const [name, control] of this.menus) {
      control.element.addEventListener('input', () => {
        const { value } = control;
        // What was said of one column does not hold for another.
        const voided = name === 'timeColumn' ? { format: undefined, clockColumn: undefined } : {};
        this.correct({ ...voided, [name]: value === '' ? undefined : NUMBERED.includes(name) ? Number(value) : value });
      });
    }
  }

  clear(): void {
    this.reading = {};
    this.element.hidden = true;
  }

  show(outcome: Outcome): void {
    const { used, preview, problem } = outcome;
    const options = optionsOf(outcome);
    for (const [name, control] of this.menus) {
      const isAsked = problem?.setting === name;
      const found = this.reading[name] === undefined && options[name].find(([value]) => value === `${used[name]}`);
      const automatic =
        isAsked && !found ? 'Choose…' : found ? `${found[1]} (found)` : name === 'zone' ? 'As written' : 'Automatic';
      control.setChoices([['', automatic], ...options[name]]);
      control.value = `${this.reading[name] ?? ''}`;
      control.element.querySelector('select')!.ariaInvalid = String(isAsked);
      // An .npy file has no text to interpret.
      control.element.hidden = preview.length === 0 && name !== 'timeColumn';
    }
    const focused = this.table.querySelector(':focus')?.ariaLabel;
    this.table.replaceChildren(...preview.map((row, i) => this.rowOf(row, row.number > preview[i - 1]?.number + 1)));
    [...this.table.querySelectorAll('input')].find((tick) => tick.ariaLabel === focused)?.focus();
    this.preview.hidden = preview.length === 0;
    this.element.hidden = false;
    if (problem) this.element.open = true;
  }

  private correct(change: Reading): void {
    this.reading = { ...this.reading, ...change };
    this.onChange();
  }

  private rowOf({ number, cells, role, read }: PreviewRow, isAfterGap: boolean): HTMLElement {
    const tick = element('input', {
      type: 'checkbox',
      ariaLabel: `Use row ${number}`,
      checked: role !== 'left-out',
      disabled: role === 'header',
      onchange: () => this.correct({ rows: { ...this.reading.rows, [number]: tick.checked } }),
    });
    const cellOf = (cell: string, i: number): HTMLElement =>
      element('td', {}, shortened(cell), ...(read?.[i] && read[i] !== cell ? [span('read-as', read[i])] : []));
    return element(
      'tr',
      { className: isAfterGap ? `${role} after-gap` : role },
      element('th', { scope: 'row' }, element('label', {}, tick, `${number}`)),
      ...cells.slice(0, PREVIEW_COLUMNS).map(cellOf),
    );
  }
}
