import { download } from '../files/download.js';
import { element } from '../ui/dom.js';
import type { Pixels } from './jobs.js';

export const toImageData = ({ data, width, height }: Pixels): ImageData => new ImageData(data, width, height);

/** A canvas with a caption. */
export class Picture {
  readonly canvas = element('canvas', { role: 'img' });
  private readonly caption = element('figcaption');
  readonly element = element('figure', {}, this.canvas, this.caption);

  show(image: Pixels, caption: string): void {
    this.canvas.width = image.width;
    this.canvas.height = image.height;
    this.canvas.getContext('2d')!.putImageData(toImageData(image), 0, 0);
    this.caption.textContent = this.canvas.ariaLabel = caption;
  }

  download(name: string): void {
    this.canvas.toBlob((blob) => blob && download(name, blob));
  }
}

export const IMAGE_COMMENT = '// image: an ImageData, from a canvas';
