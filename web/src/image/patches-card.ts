import { patches } from 'ndwindow';
import { withoutExtension } from '../files/download.js';
import { Card } from '../ui/card.js';
import { BOUNDARIES } from '../ui/choices.js';
import { literal } from '../ui/code.js';
import { slider } from '../ui/controls.js';
import { box, element } from '../ui/dom.js';
import { DownloadButton } from '../ui/download-button.js';
import type { Status } from '../ui/status.js';
import { edgeOptions } from './edges.js';
import { Picture } from './picture.js';
import { loadingCode, type Source } from './source.js';

const KEY_MOVES: Record<string, [down: number, right: number] | undefined> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};
/** A key moves the patch by this share of the picture's longer side. */
const KEY_STEP = 1 / 50;
const SIZES = { least: 8, usual: 160, most: 400, step: 8 };
/** Near a corner, where the boundaries differ. */
const FIRST_CENTRE = 24;

const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(most, value));

/** One coordinate of the patch's centre, in pixels. */
class Coordinate {
  value = FIRST_CENTRE;

  get text(): string {
    return `${Math.round(this.value)}`;
  }

  set text(text: string) {
    if (/^-?\d+$/.test(text)) this.value = Number(text);
  }

  /** Goes to the like place along a side of another length, and inside it. */
  rescale(from: number, to: number): void {
    this.value = clamp(Math.round((this.value * to) / from), 0, to - 1);
  }

  /** Comes to a whole pixel, at most `margin` beyond the ends of a side. */
  settle(length: number, margin: number): number {
    return (this.value = clamp(Math.round(this.value), -margin, length + margin));
  }
}

export function patchesCard(current: () => Source, source: Status): Card {
  const size = slider('Patch size', SIZES.usual, SIZES.least, SIZES.most, SIZES.step);
  const centre = { row: new Coordinate(), column: new Coordinate() };
  const whole = new Picture();
  const outline = box('outline');
  const target = element(
    'div',
    { className: 'target', tabIndex: 0, role: 'group', ariaLabel: 'The picture. The arrow keys move the patch.' },
    box('frame', whole.canvas, outline),
  );
  const cuts = BOUNDARIES.map(() => new Picture());
  const downloads = BOUNDARIES.map((boundary) => new DownloadButton(`Download ${boundary}`));
  let shown: ImageData | undefined;

  function showWhole(image: ImageData): void {
    if (shown) {
      centre.row.rescale(shown.height, image.height);
      centre.column.rescale(shown.width, image.width);
      const fitting = Math.floor(Math.min(image.width, image.height) / SIZES.step) * SIZES.step;
      card.settings.suggest(size, Math.min(SIZES.usual, fitting / 2));
      size.value = Math.min(size.value, fitting);
    }
    whole.show((shown = image), 'The picture');
    target.style.setProperty('--aspect', `${image.width / image.height}`);
  }

  function render(): void {
    const picture = current();
    const { image, name } = picture;
    if (image !== shown) showWhole(image);
    const side = size.value;
    const [row, column] = [centre.row.settle(image.height, side), centre.column.settle(image.width, side)];
    card.settings.save();
    BOUNDARIES.forEach((boundary, i) => {
      const patch = new ImageData(side, side);
      patches(image, [[row, column]], side, { ...edgeOptions(boundary), out: patch.data });
      cuts[i].show(patch, boundary);
      downloads[i].offer(`${withoutExtension(name)}-${boundary}.png`, 'asPng', patch);
    });
    const percent = (pixels: number, of: number): string => `${(100 * pixels) / of}%`;
    Object.assign(outline.style, {
      top: percent(row - side / 2, image.height),
      left: percent(column - side / 2, image.width),
      height: percent(side, image.height),
      width: percent(side, image.width),
    });
    card.code.show(
      ['patches'],
      [
        ...loadingCode(picture),
        'const cuts = [',
        ...BOUNDARIES.map((each) => `  patches(image, [[${row}, ${column}]], ${side}, ${literal(edgeOptions(each))}),`),
        '];',
        `console.log(cuts); // each of shape [1, ${side}, ${side}, 4]`,
      ],
    );
    card.status.say(`${side} × ${side} pixels around row ${row}, column ${column}.`);
  }

  function moveTo({ clientX, clientY }: MouseEvent): void {
    const { top, left, width, height } = whole.canvas.getBoundingClientRect();
    centre.row.value = ((clientY - top) / height) * whole.canvas.height;
    centre.column.value = ((clientX - left) / width) * whole.canvas.width;
    card.update();
  }

  // A finger's drag scrolls the page, so a finger moves the patch by tapping.
  target.onclick = moveTo;
  target.onpointermove = (event) => {
    if (event.buttons === 1 && event.pointerType !== 'touch') moveTo(event);
  };
  target.onkeydown = (event) => {
    const move = KEY_MOVES[event.key];
    if (!move) return;
    event.preventDefault();
    const pixels = event.shiftKey ? 1 : Math.ceil(KEY_STEP * Math.max(whole.canvas.width, whole.canvas.height));
    centre.row.value += move[0] * pixels;
    centre.column.value += move[1] * pixels;
    card.update();
  };

  const card = new Card({
    title: 'Patches',
    lead: 'The five boundaries side by side: each is another answer to what lies outside the picture.',
    controls: [
      size,
      element(
        'p',
        { className: 'hint' },
        'Click or drag to move the patch, across the border too. The arrow keys also move it, by one pixel with Shift.',
      ),
    ],
    settings: ['patch', { size, ...centre }],
    source,
    downloads,
    stage: [target, box('cuts', ...cuts.map((cut) => cut.element))],
    render,
  });
  return card;
}
