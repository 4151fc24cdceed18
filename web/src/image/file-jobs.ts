// From a picture's file to pixels, and back.
import { quoted } from '../ui/format.js';
import type { Progress } from '../work/progress.js';
import { canvasPen, imageDataOf, pixelsIn, previewOf, store, type Pixels, type StoredPixels } from './pixels.js';

/** The picture that the cards work on. */
export interface Source {
  /** The name of its file. */
  name: string;
  image: Pixels;
  stored: StoredPixels;
  preview: Pixels;
  isOpaque: boolean;
}

export const unreadable = (name: string, cause: unknown): Error =>
  new Error(
    `This browser cannot read ${quoted(name)} as a picture. PNG, JPEG, WebP, GIF and SVG work, unless damaged or too large.`,
    { cause },
  );

function isOpaque({ data }: Pixels): boolean {
  for (let i = 3; i < data.length; i += 4) if (data[i] < 255) return false;
  return true;
}

export const sourceOf = (name: string, image: Pixels, preview = image): Source => ({
  name,
  image,
  stored: store(image),
  preview,
  isOpaque: isOpaque(image),
});

export async function decodePicture(
  { name, picture }: { name: string; picture: Blob | ImageBitmap },
  progress: Progress,
): Promise<Source> {
  progress('Opening the picture');
  const bitmap = await createImageBitmap(picture).catch((cause) => {
    throw unreadable(name, cause);
  });
  const pen = canvasPen(bitmap);
  pen.drawImage(bitmap, 0, 0);
  bitmap.close();
  const image = pixelsIn(pen);
  return sourceOf(name, image, await previewOf(image));
}

export function asPng(image: Pixels, progress: Progress): Promise<Blob> {
  progress('Writing the picture');
  const pen = canvasPen(image);
  pen.putImageData(imageDataOf(image), 0, 0);
  return pen.canvas.convertToBlob();
}
