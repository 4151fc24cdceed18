import { Card } from '../ui/card.js';
import { literal } from '../ui/code.js';
import { numberBox, pair } from '../ui/controls.js';
import { box, button } from '../ui/dom.js';
import { Downloads } from '../ui/downloads.js';
import { counted, shapeText } from '../ui/format.js';
import { describeX } from './series.js';
import type { Source } from './source.js';
import { sparkline } from './sparkline.js';
import type { TrainingTask } from './training-jobs.js';

const USUAL_INPUT = 360;

const callOf = ({ series, options }: TrainingTask): string[] => [
  describeX(series),
  `const all = samples(x, ${literal(options)});`,
  'const batch = all.with({ batchSize: all.count }).at(0);',
  'const files = { x: toNpy(batch.x), y: toNpy(batch.y) };',
];

export class TrainingCard {
  private readonly inputLength = numberBox('Input rows', USUAL_INPUT, 1);
  private readonly targetLength = numberBox('Target rows', 60, 1);
  private readonly step = numberBox('Step', 1, 1);
  private readonly previews = box('sparklines');
  private readonly downloads = new Downloads(
    ...(['x', 'y'] as const).map((part) => button(`Download ${part}.npy`, () => this.download(part))),
  );
  private shown?: { name: string; task: TrainingTask };
  readonly card: Card;

  constructor(private readonly source: Source) {
    this.card = new Card({
      title: 'Training windows',
      lead: 'The same columns as inputs x and the targets y (tinted) that follow them. Samples with a missing value are left out.',
      controls: [pair(this.inputLength, this.targetLength), this.step],
      stage: [this.previews, this.downloads.element],
      render: () => this.render(),
    });
  }

  /** Starts a new table with windows that suit its length. */
  reset(): void {
    const rows = this.source.series.columns[0].values.length;
    this.inputLength.value = Math.min(USUAL_INPUT, Math.ceil(rows / 8));
    this.targetLength.value = this.step.value = Math.ceil(this.inputLength.value / 6);
    this.card.update();
  }

  private render(): void {
    const { series, name } = this.source;
    const [inputLength, targetLength, step] = [this.inputLength.value, this.targetLength.value, this.step.value];
    const task: TrainingTask = {
      series,
      options: { inputLength, targetLength, step, skipMissing: true, dtype: 'float32' },
    };
    this.card.runner.run('previewSamples', task, ({ count, previews }) => {
      this.shown = { name, task };
      this.previews.replaceChildren(...previews.map(sparkline));
      this.downloads.element.hidden = count === 0;
      this.card.code.show(['samples', 'toNpy'], callOf(task));
      const shape = (rows: number): string => shapeText([count, rows, series.columns.length]);
      this.card.status.say(
        count === 0
          ? `No samples: each needs ${counted(inputLength + targetLength, 'row')} with no value missing.`
          : `${counted(count, 'sample')}: x is ${shape(inputLength)} and y is ${shape(targetLength)}.`,
      );
    });
  }

  private download(part: 'x' | 'y'): void {
    if (!this.shown) return;
    this.downloads.runner.run(
      'samplesAsNpy',
      { ...this.shown.task, part },
      this.downloads.saveAs(`${this.shown.name}-${part}.npy`),
    );
  }
}
