import { element } from '../ui/dom.js';
import type { Pixels } from './jobs.js';

/** A canvas with a caption. */
export class Picture {
  readonly canvas = element('canvas', { role: 'img' });
  private readonly caption = element('figcaption');
  readonly element = element('figure', {}, this.canvas, this.caption);

  show(image: Pixels, caption: string): void {
    this.canvas.width = image.width;
    this.canvas.height = image.height;
    this.canvas.getContext('2d')!.putImageData(new ImageData(image.data, image.width, image.height), 0, 0);
    this.caption.textContent = this.canvas.ariaLabel = caption;
  }
}
