import { patches } from 'ndwindow';
import { clamp } from '../ui/clamp.js';
import { box, element } from '../ui/dom.js';
import { Picture } from './picture.js';
import { blank, type Pixels } from './pixels.js';

/** A picture with a longer side than this, in pixels, is shown too small for a filter's effect to be seen. */
const LEGIBLE_SIDE = 1000;
const DETAIL = { width: 360, height: 240 };

interface Version {
  image: Pixels;
  preview: Pixels;
  caption: string;
}

/** A picture before and after a filter. A large one also gets a detail of each, cut from the full size. */
export class Comparison {
  private readonly wholes = [new Picture(), new Picture()];
  private readonly details = [new Picture(), new Picture()];
  private readonly closeUp = box(
    'close-up',
    box('compare', ...this.details.map((each) => each.element)),
    element('p', { className: 'hint' }, 'Click a whole picture to see another detail. The download has every pixel.'),
  );
  readonly element = box('comparison', box('compare', ...this.wholes.map((each) => each.element)), this.closeUp);
  private versions: Version[] = [];
  /** The middle of the detail, in pixels of the full size. */
  private centre = [0, 0];

  constructor() {
    this.closeUp.hidden = true;
    for (const whole of this.wholes) {
      whole.canvas.onclick = (event) => {
        if (this.closeUp.hidden) return;
        this.centre = whole.pixelAt(event, this.versions[0].image);
        this.showDetails();
      };
    }
  }

  show(before: Version, after: Version): void {
    const { width, height } = before.image;
    if (before.image !== this.versions[0]?.image) this.centre = [height >> 1, width >> 1];
    this.versions = [before, after];
    this.versions.forEach(({ preview, caption }, i) => this.wholes[i].show(preview, caption));
    this.closeUp.hidden = Math.max(width, height) <= LEGIBLE_SIDE;
    if (!this.closeUp.hidden) this.showDetails();
  }

  private showDetails(): void {
    this.versions.forEach(({ image }, i) => {
      const [width, height] = [Math.min(DETAIL.width, image.width), Math.min(DETAIL.height, image.height)];
      const top = clamp(this.centre[0] - (height >> 1), 0, image.height - height);
      const left = clamp(this.centre[1] - (width >> 1), 0, image.width - width);
      const detail = blank({ width, height });
      patches(image, [[top, left]], [height, width], { anchor: 'corner', out: detail.data });
      this.details[i].show(detail, i === 0 ? `Detail from row ${top}, column ${left}` : 'The same detail, filtered');
    });
  }
}
