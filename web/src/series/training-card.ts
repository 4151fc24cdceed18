import { Card } from '../ui/card.js';
import { optionsArgument } from '../ui/code.js';
import { numberBox, pair } from '../ui/controls.js';
import { box } from '../ui/dom.js';
import { DownloadButton } from '../ui/download-button.js';
import { counted, shapeText } from '../ui/format.js';
import { loadingCode } from './loading-code.js';
import type { Source } from './source.js';
import { sparkline } from './sparkline.js';
import type { TrainingTask } from './training-jobs.js';

const USUAL_INPUT = 360;

const callOf = ({ options, groups }: TrainingTask): string[] => [
  `const all = samples(x${optionsArgument(options, groups && ['groups'])});`,
  'const batch = all.with({ batchSize: all.count }).at(0);',
  'const files = { x: toNpy(batch.x), y: toNpy(batch.y) };',
  'console.log(batch.x.shape, batch.y.shape);',
];

export class TrainingCard {
  private readonly inputLength = numberBox('Input rows', USUAL_INPUT, 1);
  private readonly targetLength = numberBox('Target rows', 60, 1);
  private readonly step = numberBox('Step', 1, 1);
  private readonly previews = box('sparklines');
  private readonly downloads = { x: new DownloadButton('Download x.npy'), y: new DownloadButton('Download y.npy') };
  readonly card: Card;

  constructor(private readonly source: Source) {
    this.card = new Card({
      title: 'Training windows',
      lead: 'The same columns as inputs x and the targets y (tinted) that follow them. Samples with a missing value are left out.',
      controls: [pair(this.inputLength, this.targetLength), this.step],
      settings: ['training', { input: this.inputLength, target: this.targetLength, step: this.step }],
      source: source.status,
      stage: [this.previews],
      downloads: Object.values(this.downloads),
      render: () => this.render(),
    });
  }

  /** Starts a new table with windows that suit its length. */
  reset(): void {
    const input = Math.min(USUAL_INPUT, Math.ceil(this.source.longestSeries / 8));
    this.card.settings.suggest(this.inputLength, input);
    for (const each of [this.targetLength, this.step]) this.card.settings.suggest(each, Math.ceil(input / 6));
    this.card.update();
  }

  private render(): void {
    const { series, name } = this.source;
    const [inputLength, targetLength, step] = [this.inputLength.value, this.targetLength.value, this.step.value];
    const task: TrainingTask = {
      columns: series.columns,
      groups: series.groups,
      options: { inputLength, targetLength, step, skipMissing: true, dtype: 'float32' },
    };
    this.card.runner.run('previewSamples', task, ({ count, previews }) => {
      this.previews.replaceChildren(...previews.map(sparkline));
      for (const part of count === 0 ? [] : (['x', 'y'] as const))
        this.downloads[part].offer(`${name}-${part}.npy`, 'samplesAsNpy', { ...task, part });
      const { imports, lines } = loadingCode(this.source.origin, series);
      const call = callOf(task);
      // With no samples there is no first batch to ask for.
      this.card.code.show(
        [...imports, 'samples', 'toNpy'],
        [...lines, ...(count === 0 ? [call[0], 'console.log(all.count);'] : call)],
      );
      const shape = (rows: number): string => shapeText([count, rows, series.columns.length]);
      this.card.status.say(
        count === 0
          ? `No samples: each needs ${counted(inputLength + targetLength, 'row')}${series.groups ? ' of one series' : ''} with no value missing.`
          : `${counted(count, 'sample')}: x is ${shape(inputLength)} and y is ${shape(targetLength)}.`,
      );
    });
  }
}
