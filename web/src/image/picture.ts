import { element } from '../ui/dom.js';
import { imageDataOf, type Pixels, type Size } from './pixels.js';

/** A canvas with a caption. */
export class Picture {
  readonly canvas = element('canvas', { role: 'img' });
  private readonly caption = element('figcaption');
  readonly element = element('figure', {}, this.canvas, this.caption);

  show(image: Pixels, caption: string): void {
    this.canvas.width = image.width;
    this.canvas.height = image.height;
    this.canvas.style.setProperty('--aspect', `${image.width / image.height}`);
    this.canvas.getContext('2d')!.putImageData(imageDataOf(image), 0, 0);
    this.caption.textContent = this.canvas.ariaLabel = caption;
  }

  /** The pixel under the pointer, in the picture of size `full` of which this may show a preview. It may lie outside. */
  pixelAt({ clientX, clientY }: MouseEvent, full: Size): [row: number, column: number] {
    const { top, left, width, height } = this.canvas.getBoundingClientRect();
    return [Math.floor(((clientY - top) / height) * full.height), Math.floor(((clientX - left) / width) * full.width)];
  }
}
