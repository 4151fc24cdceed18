import { hueOf } from '../text/hue.js';
import { Card } from '../ui/card.js';
import { literal } from '../ui/code.js';
import { choice, numberBox, slider } from '../ui/controls.js';
import { box, element, span } from '../ui/dom.js';
import { counted, grouped, shapeText } from '../ui/format.js';
import { Stepper } from '../ui/stepper.js';
import { LAST_TARGET } from '../windows/batches-card.js';
import type { Order, ShownBatch, ShownRow } from './jobs.js';
import type { TokenSource } from './source.js';

const SHUFFLED = 'Each row is a sample from anywhere in the file. The seed fixes the order, and nothing wraps.';

/** Each x stands over its y, so that the two stay together where a row takes several lines. */
function rowPicture({ start, x, y, wraps }: ShownRow): HTMLElement {
  const cell = (id: string, kind: string): HTMLElement =>
    element('span', { className: `cell ${kind}`, style: `--hue: ${hueOf(Number(id))}` }, id);
  const columns = x.map((id, i) =>
    box('x-over-y', cell(id, 'x'), cell(y[i], wraps && i === x.length - 1 ? 'y marked' : 'y')),
  );
  const ariaLabel = `From token ${start}: x ${x.join(', ')}; y ${y.join(', ')}${wraps ? ', which wraps' : ''}`;
  return element(
    'div',
    { className: 'token-row', role: 'img', ariaLabel },
    span('label start', `from token ${grouped(start)}`),
    box('x-over-y', span('label', 'x'), span('label', 'y')),
    box('cells', ...columns),
  );
}

function summaryOf({ count, index, rows }: ShownBatch, wanted: number): string {
  if (count === 0) return 'No batches: the file has too few tokens for one of this shape.';
  const past = wanted > index ? ` There is no batch ${grouped(wanted)}, so this is the last.` : '';
  return `${counted(count, 'batch', 'batches')}. Batch ${grouped(index)} has shape ${shapeText([rows.length, rows[0].x.length])}.${past}`;
}

export function tokenFileCard(source: TokenSource): Card {
  const controls = {
    order: choice('Order', [['ordered', 'in order'], 'shuffled'], 'ordered'),
    wrap: choice('Wrap', ['row', 'stream', 'none'], 'row'),
    seed: numberBox('Seed', 1, 0, 2 ** 32 - 1),
    batchSize: slider('Batch size', 3, 1, 16),
    seqLength: slider('Sequence length', 8, 1, 64),
    batch: new Stepper('Batch'),
  };
  const picture = box('token-rows grows');
  const key = element('p', { className: 'hint' });

  function orderOf(isShuffled: boolean): Order {
    const [batchSize, seqLength, wrap] = [controls.batchSize.value, controls.seqLength.value, controls.wrap.value];
    if (!isShuffled) {
      return { kind: 'batches', options: { batchSize, seqLength, wrap: wrap === 'row' ? undefined : wrap } };
    }
    const cut = { inputLength: seqLength, targetLength: seqLength, shift: 1, step: seqLength };
    return { kind: 'samples', options: { ...cut, batchSize, shuffle: true, seed: controls.seed.value } };
  }

  function keyOf({ kind, options }: Order, { count, index }: ShownBatch): string {
    if (count === 0) return '';
    if (kind === 'samples') return SHUFFLED;
    const { wrap = 'row' } = options;
    if (wrap === 'none' || index === count - 1) return LAST_TARGET[wrap];
    return 'Each row carries on in the next batch. Press Last to see y wrap round.';
  }

  function render(): void {
    const isShuffled = controls.order.value === 'shuffled';
    controls.wrap.element.hidden = isShuffled;
    controls.seed.element.hidden = !isShuffled;
    const [{ file, code }, order, wanted] = [source.current, orderOf(isShuffled), controls.batch.value];
    card.runner.run('readTokenBatch', { file, order, index: wanted }, (shown) => {
      const { count, index, rows } = shown;
      const digits = Math.max(1, ...rows.flatMap(({ x, y }) => [...x, ...y]).map((id) => id.length));
      picture.style.setProperty('--digits', `${digits}`);
      picture.replaceChildren(...rows.map(rowPicture));
      controls.batch.follow(count);
      key.textContent = keyOf(order, shown);
      const reading = [
        `const { x, y } = ${code.isAsync ? 'await ' : ''}all.at(${index}); // reads this batch alone`,
        'console.log(x.toArray(), y.toArray());',
      ];
      card.code.show([...code.imports, order.kind].sort(), [
        ...code.lines,
        `const all = ${order.kind}(tokens, ${literal(order.options)});`,
        ...(count === 0 ? ['console.log(all.length);'] : reading),
      ]);
      card.status.say(summaryOf(shown, wanted));
    });
  }

  const card = new Card({
    title: 'Batches from a token file',
    lead: 'The file may be of any size, since only the batch in sight is read.',
    controls: Object.values(controls),
    settings: ['file', controls],
    source: source.zone.status,
    stage: [picture, key],
    render,
  });
  return card;
}
