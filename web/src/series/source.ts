// Where the series comes from: a file or the sample, how it is read, and which of its columns are used.
import { withoutExtension } from '../files/download.js';
import { EncodingPanel, encodingQuestion } from '../files/encoding-panel.js';
import { LIMITS } from '../files/limits.js';
import type { Table } from '../table/table.js';
import { menu } from '../ui/controls.js';
import { box, button, element, span } from '../ui/dom.js';
import { DownloadButton } from '../ui/download-button.js';
import { DropZone } from '../ui/drop-zone.js';
import { counted, shortened } from '../ui/format.js';
import type { Setting } from '../ui/settings.js';
import { needsSavedTable, savedTableName, type Origin } from './loading-code.js';
import { ReadingPanel } from './reading-panel.js';
import type { Series } from './series.js';

const WEEK_OF_MINUTES = 10_080;

/** A check box for each column of numbers. As a setting it is their names, one a line. */
class ColumnTicks implements Setting {
  private readonly chips = box('chips');
  private inputs: HTMLInputElement[] = [];
  readonly element = element(
    'fieldset',
    { className: 'columns' },
    element('legend', { className: 'name' }, 'Columns'),
    this.chips,
  );

  get names(): string[] {
    return this.inputs.filter((input) => input.checked).map((input) => input.value);
  }

  get text(): string {
    return this.names.join('\n');
  }

  set text(text: string) {
    const chosen = this.inputs.filter((input) => text.split('\n').includes(input.value));
    if (chosen.length > 0) for (const input of this.inputs) input.checked = chosen.includes(input);
  }

  setNames(names: string[]): void {
    this.inputs = names.map((value) => element('input', { type: 'checkbox', value }));
    const chipOf = (input: HTMLInputElement): HTMLElement =>
      element('label', { className: 'chip', title: input.value }, input, span('', shortened(input.value)));
    this.chips.replaceChildren(...this.inputs.map(chipOf));
  }
}

export class Source {
  /** Set once the status is first 'done'. */
  origin!: Origin;
  private file?: File;
  /** The choice of columns, for a card to show among its controls. */
  readonly ticks = new ColumnTicks();
  /** Which group the pictures show. Results and downloads have them all. */
  readonly group = menu<string>('Series shown', [], '');
  private readonly encodings = new EncodingPanel(() => this.read(this.file!));
  private readonly notes = element('ul', { className: 'notes' });
  private readonly panel = new ReadingPanel(() => this.read(this.file!));
  private readonly savedTable = new DownloadButton('Download the table as read');
  private readonly saving = box(
    'downloads',
    this.savedTable.element,
    span('hint', 'The copied code loads it.'),
    this.savedTable.status.element,
  );
  private readonly zone = new DropZone({
    prompt: 'Drop a CSV or .npy file',
    accept: '.csv,.tsv,.txt,.npy',
    limit: LIMITS.table,
    actions: [button('Sample week', () => this.loadSample()), button('A million rows', () => this.loadSample(1e6))],
    onFiles: ([file]) => {
      this.forgetFile();
      this.read((this.file = file));
    },
    onRefusal: () => this.forgetFile(),
  });
  readonly status = this.zone.status;
  readonly element = this.zone.element;

  constructor(private readonly onTable: () => void) {
    this.element.append(this.encodings.element, this.notes, this.panel.element, this.saving);
    this.status.onChange(() => {
      this.notes.replaceChildren();
      this.savedTable.withdraw();
      this.saving.hidden = true;
    });
    this.savedTable.follow(true);
    this.group.element.hidden = true;
  }

  /** What downloads are named after. */
  get name(): string {
    return withoutExtension(this.origin.fileName ?? 'Sample');
  }

  /** In rows. */
  get longestSeries(): number {
    const { groups, columns } = this.origin.table;
    return Math.max(...(groups?.counts ?? [columns[0].values.length]));
  }

  /** Throws while no column is chosen. */
  get series(): Series {
    const { time, groups, columns } = this.origin.table;
    const { names } = this.ticks;
    if (names.length === 0) throw new Error('Choose at least one column.');
    return { time, groups, columns: columns.filter(({ name }) => names.includes(name)) };
  }

  loadSample(rows = WEEK_OF_MINUTES): void {
    this.forgetFile();
    // A job that is nearly done would otherwise show its file first.
    this.zone.runner.stop();
    this.zone.runner.run('sampleTable', { rows }, (table) => this.accept(table));
  }

  private forgetFile(): void {
    this.panel.clear();
    this.encodings.show();
  }

  private read(file: File): void {
    const input = { file, reading: this.panel.reading, answers: this.encodings.answersFor(file) };
    this.zone.runner.stop();
    this.zone.runner.run('readTableFile', input, (outcome) => {
      const { decoding, table, problem } = outcome;
      this.encodings.show([file], decoding && [decoding]);
      if (!table && !problem) return this.status.fail(encodingQuestion(file.name));
      this.panel.show(outcome);
      if (table) this.accept(table, file.name);
      else this.status.fail(problem!.message);
    });
  }

  private accept(table: Table, fileName?: string): void {
    const { time, groups, columns, notes } = table;
    this.origin = { table, fileName };
    this.ticks.setNames(columns.map(({ name }) => name));
    this.group.setChoices(groups?.labels.map((label) => [label, shortened(label) || '(empty)']) ?? []);
    this.group.element.hidden = !groups;
    const width = new Set([time, groups, ...columns].flatMap((column) => column?.name ?? [])).size;
    this.status.say(
      `${fileName ?? 'Sample'}: ${counted(columns[0].values.length, 'row')}, ${counted(width, 'column')}.`,
    );
    this.notes.replaceChildren(...notes.map((note) => element('li', {}, note)));
    this.saving.hidden = !needsSavedTable(this.origin, table);
    this.savedTable.offer(savedTableName(fileName ?? ''), 'tableAsNpy', table);
    this.onTable();
  }
}
