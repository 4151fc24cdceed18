// Pictures as bytes, and the canvases through which they come and go.
import { grouped } from '../ui/format.js';

/** The page draws no side longer than this, in pixels, since drawing holds up the tab. Results keep their full size. */
export const PREVIEW_SIDE = 1280;

export interface Size {
  width: number;
  height: number;
}

/** RGBA bytes. Unlike ImageData, they pass from a Worker without a copy. */
export interface Pixels extends Size {
  data: Uint8ClampedArray<ArrayBuffer>;
}

/** RGBA bytes for jobs. Posting an array to a Worker copies it on the page's thread, and posting a Blob does not. */
export interface StoredPixels extends Size {
  bytes: Blob;
}

export const sizeText = ({ width, height }: Size): string => `${grouped(width)} × ${grouped(height)} pixels`;

export const blank = ({ width, height }: Size): Pixels => ({
  data: new Uint8ClampedArray(4 * width * height),
  width,
  height,
});

export const store = ({ data, width, height }: Pixels): StoredPixels => ({ bytes: new Blob([data]), width, height });

export const load = async ({ bytes, width, height }: StoredPixels): Promise<Pixels> => ({
  data: new Uint8ClampedArray(await bytes.arrayBuffer()),
  width,
  height,
});

export const imageDataOf = ({ data, width, height }: Pixels): ImageData => new ImageData(data, width, height);

export function pixelsIn(pen: OffscreenCanvasRenderingContext2D): Pixels {
  const { data, width, height } = pen.getImageData(0, 0, pen.canvas.width, pen.canvas.height);
  return { data, width, height };
}

/** A clear canvas. One that is too large throws in some browsers and stays blank in others, so a pixel is tried. */
export function canvasPen(size: Size): OffscreenCanvasRenderingContext2D {
  let cause: unknown;
  try {
    const pen = new OffscreenCanvas(size.width, size.height).getContext('2d', { willReadFrequently: true })!;
    pen.fillRect(0, 0, 1, 1);
    const [, , , alpha] = pen.getImageData(0, 0, 1, 1).data;
    pen.clearRect(0, 0, 1, 1);
    if (alpha > 0) return pen;
  } catch (error) {
    cause = error;
  }
  throw new RangeError(`A picture of ${sizeText(size)} is too large for a canvas in this browser.`, { cause });
}

/** The picture itself, or a smaller copy where a side is longer than `PREVIEW_SIDE`. */
export async function previewOf(image: Pixels): Promise<Pixels> {
  const scale = PREVIEW_SIDE / Math.max(image.width, image.height);
  if (scale >= 1) return image;
  const [width, height] = [image.width, image.height].map((side) => Math.max(1, Math.round(side * scale)));
  const [pen, bitmap] = [canvasPen({ width, height }), await createImageBitmap(imageDataOf(image))];
  pen.imageSmoothingQuality = 'high';
  pen.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  return pixelsIn(pen);
}
