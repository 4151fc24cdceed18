// Opens pictures. This is not left to the Worker, which cannot draw SVG.
import { literal } from '../ui/code.js';
import { quoted } from '../ui/format.js';

/** Larger pictures are scaled down, so that the controls stay quick. */
const LONGEST_SIDE = 2048;

export interface Source {
  /** The name of the picture's file. */
  name: string;
  image: ImageData;
  isScaled: boolean;
}

export async function openPicture(file: File): Promise<Source> {
  // Browsers tell other pictures by their bytes, but SVG by its type alone.
  const typed = /\.svg$/i.test(file.name) ? new Blob([file], { type: 'image/svg+xml' }) : file;
  const picture = Object.assign(new Image(), { src: URL.createObjectURL(typed) });
  try {
    await picture.decode();
    const scale = Math.min(1, LONGEST_SIDE / Math.max(picture.width, picture.height));
    const [width, height] = [picture.width, picture.height].map((side) => Math.max(1, Math.round(side * scale)));
    const pen = new OffscreenCanvas(width, height).getContext('2d')!;
    pen.imageSmoothingQuality = 'high';
    pen.drawImage(picture, 0, 0, width, height);
    return { name: file.name, image: pen.getImageData(0, 0, width, height), isScaled: scale < 1 };
  } catch (cause) {
    const advice = 'PNG, JPEG, WebP, GIF and SVG work.';
    throw new Error(`This browser cannot read ${quoted(file.name)} as a picture. ${advice}`, { cause });
  } finally {
    URL.revokeObjectURL(picture.src);
  }
}

/** Code that gives `image` as `openPicture` does. */
export const loadingCode = ({ name, image: { width, height }, isScaled }: Source): string[] => [
  `// For a module script, in a page that is served beside ${literal(name)}`,
  `const picture = Object.assign(new Image(), { src: ${literal(encodeURIComponent(name))} });`,
  'await picture.decode();',
  `const pen = new OffscreenCanvas(${width}, ${height}).getContext('2d');`,
  ...(isScaled ? ["pen.imageSmoothingQuality = 'high';"] : []),
  `pen.drawImage(picture, 0, 0, ${width}, ${height});`,
  `const image = pen.getImageData(0, 0, ${width}, ${height});`,
  '',
];
