// Where the series comes from: a file or the sample, how it is read, and which of its columns are used.
import { withoutExtension } from '../files/download.js';
import { LIMITS } from '../files/limits.js';
import { isNpyName } from '../table/read.js';
import type { Column, Table } from '../table/table.js';
import { menu } from '../ui/controls.js';
import { box, button, element, span } from '../ui/dom.js';
import { DropZone } from '../ui/drop-zone.js';
import { counted, shortened } from '../ui/format.js';
import type { Series } from './series.js';

const WEEK_OF_MINUTES = 10_080;
const AUTOMATIC = ['', 'Automatic'] as const;

export class Source {
  /** What downloads are named after. */
  name = '';
  private file?: File;
  private columns: Column[] = [];
  private readonly time = menu<string>('Time column', [], '');
  private readonly ticks = box('chips');
  private readonly notes = element('ul', { className: 'notes' });
  private readonly separator = menu(
    'Separator',
    [AUTOMATIC, [',', 'Comma'], [';', 'Semicolon'], ['\t', 'Tab'], ['|', 'Bar']],
    '',
  );
  private readonly decimalMark = menu(
    'Decimal mark',
    [AUTOMATIC, ['point', 'Point: 1,234.5'], ['comma', 'Comma: 1.234,5']],
    '',
  );
  private readonly dateOrder = menu(
    'Date order',
    [AUTOMATIC, ['day', 'Day first: 31/01'], ['month', 'Month first: 01/31']],
    '',
  );
  private readonly dialect = box('dialect', this.separator.element, this.decimalMark.element, this.dateOrder.element);
  private readonly zone = new DropZone({
    prompt: 'Drop a CSV or .npy file',
    accept: '.csv,.tsv,.txt,.npy',
    limit: LIMITS.table,
    actions: [button('Sample week', () => this.loadSample()), button('A million rows', () => this.loadSample(1e6))],
    onFiles: ([file]) => {
      this.file = file;
      this.separator.value = this.decimalMark.value = this.dateOrder.value = '';
      this.loadFile(file);
    },
  });
  readonly element = this.zone.element;
  /** The choice of columns, for a card to show among its controls. */
  readonly controls = box(
    'group',
    element('fieldset', { className: 'columns' }, element('legend', { className: 'name' }, 'Columns'), this.ticks),
    this.time.element,
  );

  constructor(private readonly onTable: () => void) {
    this.element.append(this.notes, this.dialect);
    this.dialect.addEventListener('input', () => this.loadFile(this.file!));
  }

  /** Throws while no column is chosen. */
  get series(): Series {
    const columns = [...this.ticks.querySelectorAll<HTMLInputElement>(':checked')].map(
      (tick) => this.columns[Number(tick.value)],
    );
    if (columns.length === 0) throw new Error('Choose at least one column.');
    return { time: this.time.value === '' ? undefined : this.columns[Number(this.time.value)], columns };
  }

  loadSample(rows = WEEK_OF_MINUTES): void {
    this.dialect.hidden = true;
    this.zone.runner.run('sampleTable', { rows }, (table) => this.accept('Sample', table));
  }

  private loadFile(file: File): void {
    this.dialect.hidden = isNpyName(file.name);
    this.notes.replaceChildren();
    const dialect = {
      separator: this.separator.value || undefined,
      decimalMark: this.decimalMark.value || undefined,
      dateOrder: this.dateOrder.value || undefined,
    };
    this.zone.runner.run('readTableFile', { file, dialect }, (table) => this.accept(file.name, table));
  }

  private accept(name: string, { columns, notes }: Table): void {
    this.name = withoutExtension(name);
    this.columns = columns;
    const firstOf = (kind: Column['kind']): number => columns.findIndex((column) => column.kind === kind);
    this.time.setChoices([
      ['', 'None: row numbers'],
      ...columns.map((column, i) => [`${i}`, shortened(column.name)] as const),
    ]);
    this.time.value = firstOf('date') < 0 ? '' : `${firstOf('date')}`;
    const tickFor = (column: Column, i: number): HTMLElement[] =>
      column.kind === 'date'
        ? []
        : [
            element(
              'label',
              { className: 'chip', title: column.name },
              element('input', { type: 'checkbox', value: `${i}`, checked: i === firstOf('number') }),
              span('', shortened(column.name)),
            ),
          ];
    this.ticks.replaceChildren(...columns.flatMap(tickFor));
    this.notes.replaceChildren(...notes.map((note) => element('li', {}, note)));
    this.zone.status.say(`${name}: ${counted(columns[0].values.length, 'row')}, ${counted(columns.length, 'column')}.`);
    this.onTable();
  }
}
