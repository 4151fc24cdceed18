import { patches } from 'ndwindow';
import { withoutExtension } from '../files/download.js';
import { Card } from '../ui/card.js';
import { BOUNDARIES } from '../ui/choices.js';
import { clamp } from '../ui/clamp.js';
import { literal } from '../ui/code.js';
import { slider } from '../ui/controls.js';
import { box, element } from '../ui/dom.js';
import { DownloadButton } from '../ui/download-button.js';
import type { Status } from '../ui/status.js';
import { edgeOptions } from './edges.js';
import type { Source } from './file-jobs.js';
import { Picture } from './picture.js';
import { loadingCode } from './source.js';

const KEY_MOVES: Record<string, { along: 'row' | 'column'; sign: number } | undefined> = {
  ArrowUp: { along: 'row', sign: -1 },
  ArrowDown: { along: 'row', sign: 1 },
  ArrowLeft: { along: 'column', sign: -1 },
  ArrowRight: { along: 'column', sign: 1 },
};
/** A key moves the patch by this share of the picture's longer side. */
const KEY_STEP = 1 / 50;
const SIZES = { least: 8, usual: 160, most: 400, step: 8 };
/** Until the visitor sets a size, it is this share of the picture's shorter side. */
const SUGGESTED_SHARE = 0.4;
/** Near a corner, where the boundaries differ. */
const FIRST_CENTRE = 24;

/** One coordinate of the patch's centre, in whole pixels. Only the visitor changes it. */
class Coordinate {
  value = FIRST_CENTRE;

  get text(): string {
    return `${this.value}`;
  }

  set text(text: string) {
    if (/^-?\d+$/.test(text)) this.value = Number(text);
  }

  /** Goes to `pixel`, but no more than `margin` beyond the ends of a side of this length. */
  moveTo(pixel: number, length: number, margin: number): void {
    this.value = clamp(pixel, -margin, length + margin);
  }

  /** The value if `moveTo` could have given it, and otherwise the nearest pixel of the side. */
  fitted(length: number, margin: number): number {
    const { value } = this;
    return value >= -margin && value <= length + margin ? value : clamp(value, 0, length - 1);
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
  let shown: Source | undefined;

  function showWhole(picture: Source): void {
    const { width, height } = picture.image;
    card.settings.suggest(size, SUGGESTED_SHARE * Math.min(width, height));
    whole.show(picture.preview, 'The picture');
    target.style.setProperty('--aspect', `${width / height}`);
    shown = picture;
  }

  function render(): void {
    const picture = current();
    const { image, name } = picture;
    if (picture !== shown) showWhole(picture);
    const side = size.value;
    const [row, column] = [centre.row.fitted(image.height, side), centre.column.fitted(image.width, side)];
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
    const isFitted = row !== centre.row.value || column !== centre.column.value;
    const reason = isFitted ? ` Row ${centre.row.text}, column ${centre.column.text} is too far outside.` : '';
    card.status.say(`${side} × ${side} pixels around row ${row}, column ${column}.${reason}`);
  }

  function moveTo(event: MouseEvent): void {
    const { image } = current();
    const [row, column] = whole.pixelAt(event, image);
    centre.row.moveTo(row, image.height, size.value);
    centre.column.moveTo(column, image.width, size.value);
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
    const { image } = current();
    const pixels = event.shiftKey ? 1 : Math.ceil(KEY_STEP * Math.max(image.width, image.height));
    const [coordinate, length] = move.along === 'row' ? [centre.row, image.height] : [centre.column, image.width];
    coordinate.moveTo(coordinate.fitted(length, size.value) + move.sign * pixels, length, size.value);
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
