import { box, element, span } from '../ui/dom.js';
import { counted } from '../ui/format.js';
import { hueOf } from './hue.js';
import type { ShownDocument, ShownWindow } from './windows-job.js';

const visible = (text: string): string => text.replaceAll('\n', '↵').replace(/\s/g, '␣');

function windowPicture(cells: ShownWindow, isBytes: boolean): HTMLElement {
  const tokens = cells.map((token) => {
    if (!token) return span('padding', 'pad');
    const text = isBytes ? `${token.id}` : visible(token.text);
    return element('bdi', { className: 'token', style: `--hue: ${hueOf(token.id)}`, title: `id ${token.id}` }, text);
  });
  return box('token-window', ...tokens);
}

export function documentPicture(
  { title, opening, tokens, windows, first, last }: ShownDocument,
  isBytes: boolean,
): HTMLElement {
  const pictures = (list: ShownWindow[]): HTMLElement[] => list.map((cells) => windowPicture(cells, isBytes));
  const unseen = windows - first.length - last.length;
  return element(
    'article',
    { className: 'document' },
    element('h3', {}, title, span('hint', `${counted(tokens, 'token')}, ${counted(windows, 'window')}`)),
    element('p', { dir: 'auto' }, opening),
    box(
      'token-windows',
      ...pictures(first),
      ...(unseen > 0 ? [span('hint', `… ${counted(unseen, 'more window')} …`)] : []),
      ...pictures(last),
      span('end', windows === 0 ? 'shorter than a window' : 'end'),
    ),
  );
}
