import { Card } from '../ui/card.js';
import { literal } from '../ui/code.js';
import { choice, slider } from '../ui/controls.js';
import { box, element, span } from '../ui/dom.js';
import { counted, firstShown, grouped, quoted, shapeText } from '../ui/format.js';
import type { Status } from '../ui/status.js';
import type { Batched, Layout, ShownRow } from './batches-job.js';
import type { Corpus } from './documents.js';
import { hueOf } from './hue.js';

/** The value of padding. No token has this id. */
const FILL = -1;

const KEYS = {
  padded: 'Documents of like length share a batch, which is only as wide as its longest.',
  split: 'The documents lie end to end, and are cut wherever a sequence is full.',
  bestFit: 'Only documents longer than a sequence are cut. Short pieces fill the gaps.',
};

function blockPicture(rows: ShownRow[], label: string): HTMLElement {
  const cell = (token: ShownRow[number]): HTMLElement => {
    if (!token) return span('cell fill', `${FILL}`);
    const title = `${quoted(token.token)} in ${token.title}`;
    return element('span', { className: 'cell', style: `--hue: ${hueOf(token.doc)}`, title }, `${token.id}`);
  };
  const digits = Math.max(...rows.flat().map((token) => `${token?.id ?? FILL}`.length));
  return element(
    'div',
    { className: 'matrix', style: `--digits: ${digits}` },
    span('label', label),
    ...rows.map((row) => box('cells', ...row.map(cell))),
  );
}

function callOf(layout: Layout): string[] {
  if (layout.kind === 'packed') {
    return [
      `const { values, rows, positions } = packRows(ids, ${layout.length}, ${literal(layout.options)});`,
      'console.log(values.toArray());',
    ];
  }
  return [
    `for (const { values, mask, rows } of paddedBatches(ids, ${literal(layout.options)})) {`,
    '  console.log(values.toArray());',
    '}',
  ];
}

function summaryOf({ kind }: Layout, { count, shownCount, cells, kept, tokens }: Batched): string {
  const made = kind === 'padded' ? counted(count, 'batch', 'batches') : counted(count, 'sequence');
  const lost = kept < tokens ? ` The length cuts off ${counted(tokens - kept, 'token')}.` : '';
  return `${made}, with padding in ${grouped(cells - kept)} of ${counted(cells, 'cell')}.${lost}${firstShown(shownCount, count)}`;
}

export function batchesCard(current: () => Corpus, source: Status): Card {
  const controls = {
    layout: choice('Layout', ['padded', ['split', 'packed in order'], ['bestFit', 'packed by best fit']], 'padded'),
    length: slider('Length', 24, 2, 64),
    batchSize: slider('Batch size', 2, 1, 8),
  };
  const pictures = box('id-blocks grows');
  const key = element('p', { className: 'hint' });

  function render(): void {
    const [chosen, length] = [controls.layout.value, controls.length.value];
    const layout: Layout =
      chosen === 'padded'
        ? { kind: 'padded', options: { batchSize: controls.batchSize.value, maxLength: length, fill: FILL } }
        : { kind: 'packed', length, options: { strategy: chosen === 'split' ? undefined : chosen, fill: FILL } };
    controls.batchSize.element.hidden = chosen !== 'padded';
    card.runner.run('batchDocuments', { corpus: current(), layout }, (batched) => {
      const labelOf = (rows: ShownRow[], i: number): string =>
        chosen === 'padded'
          ? `batch ${i}: ${shapeText([rows.length, rows[0].length])}`
          : `values: ${shapeText([batched.count, length])}`;
      pictures.replaceChildren(...batched.shown.map((rows, i) => blockPicture(rows, labelOf(rows, i))));
      key.textContent = `Each cell is a word’s id, in the colour of its document. ${KEYS[chosen]}`;
      card.code.show(
        [chosen === 'padded' ? 'paddedBatches' : 'packRows', 'tokenize'],
        [...batched.code, ...callOf(layout)],
      );
      card.status.say(summaryOf(layout, batched));
    });
  }

  const card = new Card({
    title: 'Padded and packed batches',
    lead: 'Documents differ in length, and a model takes rectangles.',
    controls: Object.values(controls),
    settings: ['rows', controls],
    source,
    stage: [pictures, key],
    render,
  });
  return card;
}
