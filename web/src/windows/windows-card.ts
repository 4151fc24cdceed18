import { arange, raggedWindows, windows, type Boundary } from 'ndwindow';
import { Card } from '../ui/card.js';
import { BOUNDARIES } from '../ui/choices.js';
import { optionsArgument, unlessDefault } from '../ui/code.js';
import { choice, slider } from '../ui/controls.js';
import { box, element, span } from '../ui/dom.js';
import { counted, shapeText } from '../ui/format.js';
import { cell, FILL, linkToSource, sourceCells } from './cells.js';

const OUTSIDE: Record<Boundary, string> = {
  constant: 'filled with a constant',
  edge: 'copied from the nearest end',
  reflect: 'mirrored about the end cell',
  symmetric: 'mirrored, with the end cell repeated',
  wrap: 'wrapped round from the other end',
};

/** The pixels that a cell with two legible digits needs, with its gap and its share of the labels. */
const NARROWEST_COLUMN = 20;

/** The array, and under it each window with its cells in the columns that they come from. */
function staircase(length: number, cut: number[][], starts: Int32Array, dilation: number): HTMLElement {
  const first = Math.min(0, starts[0] ?? 0);
  const end = Math.max(length, cut.length === 0 ? 0 : starts.at(-1)! + (cut[0].length - 1) * dilation + 1);
  const placed = (square: HTMLElement, position: number): HTMLElement => {
    square.style.setProperty('--column', `${position - first + 2}`);
    return square;
  };
  const source = sourceCells(length).map(placed);
  const rows = cut.map((values, i) => {
    const squares = values.map((value, j) => {
      const position = starts[i] + j * dilation;
      return placed(cell(value, length, position < 0 || position >= length), position);
    });
    return element(
      'div',
      { className: 'row window', role: 'img', ariaLabel: `Window ${i}: ${values.join(', ')}` },
      span('label', `${i}`),
      ...squares,
    );
  });
  linkToSource(rows, source);
  return element(
    'div',
    { className: 'staircase', style: `--columns: ${end - first}` },
    box('row source', span('label', 'x'), ...source),
    ...rows,
  );
}

/** Where the columns would be too narrow to read, the windows line up under each other instead. */
function fitStaircase(frame: HTMLElement): void {
  const stairs = frame.firstElementChild as HTMLElement;
  const columns = Number(stairs.style.getPropertyValue('--columns'));
  stairs.classList.toggle('lined-up', frame.clientWidth < columns * NARROWEST_COLUMN);
}

export function windowsCard(): Card {
  const controls = {
    length: slider('Array length', 10, 1, 24),
    size: slider('Size', 5, 1, 8),
    step: slider('Step', 2, 1, 6),
    dilation: slider('Dilation', 1, 1, 3),
    pad: choice('Pad', ['none', 'start', 'center', 'end', 'same', 'cover'], 'center'),
    boundary: choice('Boundary', BOUNDARIES, 'wrap'),
  };
  const key = element('p', { className: 'hint' });
  const picture = box('staircase-frame grows');
  // The key is as wide as the picture, and unlike it keeps its height when the picture is fitted.
  new ResizeObserver(() => fitStaircase(picture)).observe(key);

  function render(): void {
    const [length, size, dilation] = [controls.length.value, controls.size.value, controls.dilation.value];
    const pad = unlessDefault(controls.pad.value, 'none');
    const boundary = pad && controls.boundary.value;
    const fill = boundary === 'constant' ? FILL : undefined;
    const options = {
      step: unlessDefault(controls.step.value, 1),
      dilation: unlessDefault(dilation, 1),
      pad,
      boundary,
      fill,
    };
    const x = arange(length);
    const w = windows(x, size, options);
    const { starts } = raggedWindows([x], size, options);

    controls.boundary.element.toggleAttribute('disabled', !pad);
    picture.replaceChildren(staircase(length, w.toArray(), starts, dilation));
    fitStaircase(picture);
    key.textContent = `Point at a window to light its cells in x. ${boundary ? `Dashed cells lie outside x, and are ${OUTSIDE[boundary]}.` : 'Choose a pad to reach outside x.'}`;
    card.code.show(
      ['arange', 'windows'],
      [
        `const x = arange(${length});`,
        `const w = windows(x, ${size}${optionsArgument(options)});`,
        `console.log(w.toArray()); // shape ${shapeText(w.shape)}`,
      ],
    );
    card.status.say(
      starts.length === 0
        ? 'No windows: one would be longer than the array.'
        : `${counted(starts.length, 'window')}, as a view of ${pad ? 'one padded copy of x' : 'x: nothing is copied'}.`,
    );
  }

  const card = new Card({
    title: 'Windows',
    lead: 'One geometry for frames, patches, rolling statistics and streams.',
    controls: Object.values(controls),
    settings: ['windows', controls],
    stage: [picture, key],
    render,
  });
  return card;
}
