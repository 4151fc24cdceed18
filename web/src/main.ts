// Shows the view that the address names. A view is loaded and built on its first visit, and then keeps its state.
import { viewFor } from './files/routing.js';
import { address } from './ui/address.js';
import { box, button, element } from './ui/dom.js';
import { dropInto } from './ui/drop-zone.js';
import { onFilesDropped } from './ui/drops.js';
import { messageOf } from './ui/format.js';
import { setUpTheme } from './ui/theme.js';

class View {
  readonly element = element('div', { className: 'view', hidden: true });
  private building?: Promise<void>;
  private isBuilt = false;
  /** Dropped before the view was built. */
  private waitingFiles: File[] = [];

  constructor(
    readonly title: string,
    private readonly load: () => Promise<{ createView(): HTMLElement[] }>,
  ) {}

  /** Builds the view, unless that is done or under way. After a failure it tries again. */
  open(): void {
    this.building ??= this.build().catch((error) => {
      this.building = undefined;
      this.showFailure(error);
    });
  }

  take(files: File[]): void {
    this.waitingFiles = files;
    if (this.isBuilt) dropInto(this.element, this.waitingFiles.splice(0));
    else this.open();
  }

  private async build(): Promise<void> {
    this.element.replaceChildren();
    this.element.append(...(await this.load()).createView());
    this.isBuilt = true;
    this.take(this.waitingFiles);
  }

  private showFailure(error: unknown): void {
    const problem = element(
      'p',
      { className: 'problem', role: 'alert' },
      `This view did not load. ${messageOf(error)}`,
    );
    const retry = button('Try again', () => this.open(), 'primary');
    // Some browsers remember a script's failure for as long as the page lives.
    const reload = button('Reload the page', () => location.reload());
    this.element.replaceChildren(box('unloaded', problem, box('actions', retry, reload)));
  }
}

const VIEWS = new Map([
  ['windows', new View('Windows and batches', () => import('./windows/view.js'))],
  ['image', new View('Image', () => import('./image/view.js'))],
  ['series', new View('Series', () => import('./series/view.js'))],
  ['text', new View('Text', () => import('./text/view.js'))],
  ['speed', new View('Speed', () => import('./speed/view.js'))],
]);

const nameInSight = (): string => (VIEWS.has(address.view) ? address.view : 'windows');

function route(): void {
  const current = nameInSight();
  for (const [name, view] of VIEWS) view.element.hidden = name !== current;
  for (const link of document.querySelectorAll<HTMLAnchorElement>('nav a')) {
    link.ariaCurrent = link.hash === `#${current}` ? 'page' : null;
  }
  const view = VIEWS.get(current)!;
  document.title = `${view.title} · ndwindow`;
  view.open();
}

document.querySelector('main')!.append(...[...VIEWS.values()].map((view) => view.element));
setUpTheme(document.querySelector('#theme')!);
address.onChange(route);
onFilesDropped((files) => {
  const name = viewFor(files, nameInSight());
  if (name !== nameInSight()) {
    address.visit(name);
    scrollTo(0, 0);
  }
  VIEWS.get(name)!.take(files);
});
route();
