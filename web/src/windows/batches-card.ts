import { arange, batches, type Batch } from 'ndwindow';
import { Card } from '../ui/card.js';
import { literal, unlessDefault } from '../ui/code.js';
import { choice, slider } from '../ui/controls.js';
import { box, element, span } from '../ui/dom.js';
import { counted, shapeText } from '../ui/format.js';
import { cell, linkToSource, sourceCells } from './cells.js';

export const LAST_TARGET = {
  row: 'The last target of each stream (dashed) wraps round to the first element of that stream.',
  stream: 'Each stream runs on into the next, and the very last target (dashed) wraps round to the start.',
  none: 'Nothing wraps: every target is the true next element.',
};

function batchPicture(batch: Batch, index: number, length: number): HTMLElement {
  const [x, y] = [batch.x.toArray(), batch.y.toArray()] as number[][][];
  const matrix = (name: string, rows: number[][], isWrapped: (row: number, column: number) => boolean): HTMLElement =>
    box(
      'matrix',
      span('label', name),
      ...rows.map((values, row) =>
        box('cells', ...values.map((value, column) => cell(value, length, isWrapped(row, column)))),
      ),
    );
  return element(
    'div',
    { className: 'batch', role: 'img', ariaLabel: `Batch ${index}: x ${literal(x)}, y ${literal(y)}` },
    matrix(`batch ${index}: x`, x, () => false),
    matrix('y', y, (row, column) => y[row][column] !== x[row][column] + 1),
  );
}

export function batchesCard(): Card {
  const controls = {
    length: slider('Array length', 18, 1, 36),
    batchSize: slider('Batch size', 2, 1, 4),
    seqLength: slider('Sequence length', 3, 1, 6),
    wrap: choice('Wrap', ['row', 'stream', 'none'], 'row'),
  };
  const picture = box('batches grows');
  const key = element('p', { className: 'hint' });

  function render(): void {
    const [length, batchSize, seqLength] = [controls.length.value, controls.batchSize.value, controls.seqLength.value];
    const options = { batchSize, seqLength, wrap: unlessDefault(controls.wrap.value, 'row') };
    const pictures = [...batches(arange(length), options)].map((batch, i) => batchPicture(batch, i, length));
    const source = sourceCells(length);
    picture.replaceChildren(box('cells source', ...source), ...pictures);
    linkToSource(pictures, source);
    key.textContent = LAST_TARGET[controls.wrap.value];
    card.code.show(
      ['arange', 'batches'],
      [
        `for (const { x, y } of batches(arange(${length}), ${literal(options)})) {`,
        '  console.log(x.toArray(), y.toArray());',
        '}',
      ],
    );
    const leftOver = length - pictures.length * batchSize * seqLength;
    card.status.say(
      `${counted(pictures.length, 'batch', 'batches')} of shape ${shapeText([batchSize, seqLength])}, with ${counted(leftOver, 'element')} left over.`,
    );
  }

  const card = new Card({
    title: 'Batches',
    lead: 'Inputs x and next-element targets y for a sequence model. Each row carries on in the next batch.',
    controls: Object.values(controls),
    settings: ['batches', controls],
    stage: [picture, key],
    render,
  });
  return card;
}
