import { element } from '../ui/dom.js';

/** Browsers may go on reading a blob for a while after the click. */
const KEEP_MS = 60_000;

export function download(name: string, blob: Blob): void {
  const href = URL.createObjectURL(blob);
  element('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
}

export const withoutExtension = (name: string): string => name.replace(/\.[^.]*$/, '');
