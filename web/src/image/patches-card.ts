import { patches } from 'ndwindow';
import { Card } from '../ui/card.js';
import { BOUNDARIES } from '../ui/choices.js';
import { literal } from '../ui/code.js';
import { slider } from '../ui/controls.js';
import { box, element } from '../ui/dom.js';
import { IMAGE_COMMENT, Picture } from './picture.js';

const KEY_MOVES: Record<string, [down: number, right: number] | undefined> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};
/** A key moves the patch by this share of the picture's longer side. */
const KEY_STEP = 1 / 50;

export function patchesCard(current: () => ImageData): Card {
  const size = slider('Patch size', 160, 8, 400, 8);
  const whole = new Picture();
  const outline = box('outline');
  const target = element(
    'div',
    { className: 'target', tabIndex: 0, role: 'group', ariaLabel: 'The picture. The arrow keys move the patch.' },
    box('frame', whole.canvas, outline),
  );
  const cuts = BOUNDARIES.map(() => new Picture());
  let [row, column] = [24, 24];
  let shown: ImageData | undefined;

  function render(): void {
    const [image, side] = [current(), size.value];
    if (image !== shown) {
      whole.show((shown = image), 'The picture');
      target.style.setProperty('--aspect', `${image.width / image.height}`);
    }
    row = Math.max(-side, Math.min(image.height + side, Math.round(row)));
    column = Math.max(-side, Math.min(image.width + side, Math.round(column)));
    BOUNDARIES.forEach((boundary, i) => {
      const patch = new ImageData(side, side);
      patches(image, [[row, column]], side, { boundary, out: patch.data });
      cuts[i].show(patch, boundary);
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
        IMAGE_COMMENT,
        `const cuts = ${literal(BOUNDARIES)}.map((boundary) =>`,
        `  patches(image, [[${row}, ${column}]], ${side}, { boundary }), // shape [1, ${side}, ${side}, 4]`,
        ');',
      ],
    );
    card.status.say(`${side} × ${side} pixels around row ${row}, column ${column}.`);
  }

  function moveTo({ clientX, clientY }: MouseEvent): void {
    const { top, left, width, height } = whole.canvas.getBoundingClientRect();
    row = ((clientY - top) / height) * current().height;
    column = ((clientX - left) / width) * current().width;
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
    const pixels = event.shiftKey ? 1 : Math.ceil(KEY_STEP * Math.max(current().width, current().height));
    row += move[0] * pixels;
    column += move[1] * pixels;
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
    stage: [target, box('cuts', ...cuts.map((cut) => cut.element))],
    render,
  });
  return card;
}
