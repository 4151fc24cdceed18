// The first step in opening a picture, which a Worker cannot take: finding its size without decoding it, and drawing SVG.
import { literal } from '../ui/code.js';
import { quoted } from '../ui/format.js';
import { unreadable, type Source } from './file-jobs.js';
import { canvasPen, sizeText } from './pixels.js';

/** The page and its Workers hold several copies of a picture, at 4 to 8 bytes a pixel. */
const MOST_MEGAPIXELS = 100;

async function imageElementOf(name: string, file: Blob): Promise<HTMLImageElement> {
  const src = URL.createObjectURL(file);
  try {
    const picture = new Image();
    await new Promise((onload, onerror) => Object.assign(picture, { onload, onerror, src }));
    return picture;
  } catch (cause) {
    throw unreadable(name, cause);
  } finally {
    URL.revokeObjectURL(src);
  }
}

/** Refuses a file that is no picture or has too many pixels, and gives any other in a form that a Worker can decode. */
export async function decodable(file: File): Promise<Blob | ImageBitmap> {
  // Browsers tell other pictures by their bytes, but SVG by its type alone.
  const isSvg = /\.svg$/i.test(file.name) || file.type === 'image/svg+xml';
  const picture = await imageElementOf(file.name, isSvg ? new Blob([file], { type: 'image/svg+xml' }) : file);
  const { width, height } = picture;
  if (width * height === 0) throw new RangeError(`${quoted(file.name)} has no size. Give it a width and a height.`);
  if (width * height > MOST_MEGAPIXELS * 1e6) {
    const limit = `the limit is ${MOST_MEGAPIXELS} megapixels`;
    throw new RangeError(`${quoted(file.name)} is ${sizeText(picture)}, and ${limit}.`);
  }
  if (!isSvg) return file;
  const pen = canvasPen(picture);
  pen.drawImage(picture, 0, 0, width, height);
  return pen.canvas.transferToImageBitmap();
}

/** Code that gives `image` with the pixels that the page has. */
export const loadingCode = ({ name, image: { width, height } }: Source): string[] => [
  `// For a module script, in a page that is served beside ${literal(name)}`,
  `const picture = Object.assign(new Image(), { src: ${literal(encodeURIComponent(name))} });`,
  'await picture.decode();',
  `const pen = new OffscreenCanvas(${width}, ${height}).getContext('2d', { willReadFrequently: true });`,
  `pen.drawImage(picture, 0, 0, ${width}, ${height});`,
  `const image = pen.getImageData(0, 0, ${width}, ${height});`,
  '',
];
