// Shows the view that the address names. A view is loaded and built on its first visit, and then keeps its state.
import { address } from './ui/address.js';
import { element } from './ui/dom.js';
import { messageOf } from './ui/format.js';
import { setUpTheme } from './ui/theme.js';

const VIEWS = new Map<string, () => Promise<{ createView(): HTMLElement[] }>>([
  ['#windows', () => import('./windows/view.js')],
  ['#image', () => import('./image/view.js')],
  ['#series', () => import('./series/view.js')],
  ['#text', () => import('./text/view.js')],
  ['#speed', () => import('./speed/view.js')],
]);

const main = document.querySelector('main')!;
const opened = new Map<string, HTMLElement>();

function open(hash: string): void {
  const view = element('div', { className: 'view' });
  opened.set(hash, view);
  main.append(view);
  VIEWS.get(hash)!()
    .then((module) => view.append(...module.createView()))
    .catch((error) => view.append(element('p', { className: 'problem', role: 'alert' }, messageOf(error))));
}

function route(): void {
  const current = VIEWS.has(`#${address.view}`) ? `#${address.view}` : '#windows';
  if (!opened.has(current)) open(current);
  for (const [hash, view] of opened) view.hidden = hash !== current;
  for (const link of document.querySelectorAll<HTMLAnchorElement>('nav a')) {
    link.ariaCurrent = link.hash === current ? 'page' : null;
  }
}

setUpTheme(document.querySelector('#theme')!);
address.onChange(route);
route();
