// Shows how a file was read, and takes the user's corrections.
import { COUNTS, DAY_FORMATS } from '../table/dates.js';
import type { Outcome, PreviewRow, Reading } from '../table/table.js';
import { menu, textBox, type Menu } from '../ui/controls.js';
import { box, element, span } from '../ui/dom.js';
import { shortened } from '../ui/format.js';

type Name = Exclude<keyof Reading, 'rows' | 'pattern'>;
type Options = (readonly [value: string, label: string])[];

const PREVIEW_COLUMNS = 30;
const PATTERN_HINT =
  "In a date pattern, yyyy is the year, M or MMM or MMMM the month, d the day, EEE the weekday, HH:mm:ss the time and ZZ an offset. Other letters go in 'quotes'.";
const LABELS: Record<Name, string> = {
  headerRow: 'Header row',
  timeColumn: 'Time column',
  clockColumn: 'Time of day from',
  groupColumn: 'Group by',
  format: 'Time format',
  language: 'Language',
  unreadDates: 'Unread dates',
  zone: 'Time zone',
  decimalMark: 'Decimal mark',
  separator: 'Separator',
};
const NUMBERED: readonly Name[] = ['headerRow', 'timeColumn', 'clockColumn', 'groupColumn'];
const UNSET: Partial<Record<Name, string>> = { zone: 'As written', unreadDates: 'Ask' };
const OF_TIME_COLUMN = { format: undefined, pattern: undefined, clockColumn: undefined, unreadDates: undefined };
/** What was said of one column does not hold for another, and another separator makes other columns. */
const VOIDED: Partial<Record<Name, Reading>> = {
  timeColumn: OF_TIME_COLUMN,
  format: { pattern: undefined },
  separator: { ...OF_TIME_COLUMN, timeColumn: undefined, groupColumn: undefined },
};
const LANGUAGES =
  'ar bg ca cs da de el en es et fi fr he hi hr hu id it ja ko lt lv nb nl pl pt ro ru sk sl sr sv th tr uk vi zh';
const languageName = new Intl.DisplayNames('en', { type: 'language' });
const named = (names: readonly string[]): Options => names.map((name) => [name, name]);

function optionsOf({ names, preview }: Outcome): Record<Name, Options> {
  const columns: Options = [['0', 'None'], ...names.map((name, i) => [`${i + 1}`, shortened(name)] as const)];
  return {
    headerRow: [['0', 'None'], ...preview.map(({ number }) => [`${number}`, `Row ${number}`] as const)],
    timeColumn: columns,
    clockColumn: columns,
    groupColumn: columns,
    language: LANGUAGES.split(' ')
      .map((code) => [code, languageName.of(code)!] as const)
      .sort(([, a], [, b]) => a.localeCompare(b, 'en')),
    unreadDates: [['leave out', 'Leave their rows out']],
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
  private readonly pattern = textBox('Date pattern', '', "d 'de' MMMM yyyy");
  private readonly patternHint = element('p', { className: 'hint' }, PATTERN_HINT);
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
    box(
      'reading-settings',
      ...this.menus.flatMap(([name, { element }]) => (name === 'language' ? [element, this.pattern.element] : element)),
    ),
    this.patternHint,
    this.preview,
  );

  constructor(private readonly onChange: () => void) {
    for (const [name, control] of this.menus) {
      control.element.addEventListener('input', () => {
        const { value } = control;
        this.correct({
          ...VOIDED[name],
          [name]: value === '' ? undefined : NUMBERED.includes(name) ? Number(value) : value,
        });
      });
    }
    this.pattern.element.addEventListener('input', () => this.correct({ pattern: this.pattern.value || undefined }));
  }

  clear(): void {
    this.reading = {};
    this.pattern.value = '';
    this.element.hidden = true;
  }

  show(outcome: Outcome): void {
    const { used, preview, problem } = outcome;
    const options = optionsOf(outcome);
    for (const [name, control] of this.menus) {
      const isAsked = problem?.setting === name;
      const found = this.reading[name] === undefined && options[name].find(([value]) => value === `${used[name]}`);
      const automatic = isAsked && !found ? 'Choose…' : found ? `${found[1]} (found)` : (UNSET[name] ?? 'Automatic');
      control.setChoices([['', automatic], ...options[name]]);
      control.value = `${this.reading[name] ?? ''}`;
      control.element.querySelector('select')!.ariaInvalid = String(isAsked);
      // An .npy file has no text to interpret.
      control.element.hidden = preview.length === 0 && name !== 'timeColumn';
    }
    this.pattern.element.querySelector('input')!.ariaInvalid = String(problem?.setting === 'pattern');
    this.pattern.element.hidden = preview.length === 0;
    this.patternHint.hidden =
      !this.reading.pattern && problem?.setting !== 'pattern' && problem?.setting !== 'language';
    const focused = this.table.querySelector(':focus')?.ariaLabel;
    this.table.replaceChildren(...preview.map((row, i) => this.rowOf(row, row.number > preview[i - 1]?.number + 1)));
    [...this.table.querySelectorAll('input')].find((tick) => tick.ariaLabel === focused)?.focus();
    this.preview.hidden = preview.length === 0;
    this.element.hidden = false;
    if (problem) this.element.open = true;
  }

  private correct(change: Reading): void {
    this.reading = { ...this.reading, ...change };
    if (!this.reading.pattern) this.pattern.value = '';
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
