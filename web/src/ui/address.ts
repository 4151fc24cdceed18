// The page's address, `#view?key=value&…`, which holds the view in sight and the settings of all views.

/** Browsers refuse a page that rewrites its address more often, as a dragged slider would. */
const WRITE_EVERY_MS = 120;

/** The state of the history entries that this page wrote, as against those that the visitor typed or pasted. */
const WRITTEN_HERE = 'ndwindow';

let view = '';
let values = new URLSearchParams(location.hash.split('?')[1]);
let pause: ReturnType<typeof setTimeout> | undefined;
const listeners: (() => void)[] = [];

function write(): void {
  const path = `${view}${values.size > 0 ? `?${values}` : ''}`;
  const hash = path && `#${path}`;
  if (pause !== undefined || (hash === location.hash && history.state === WRITTEN_HERE)) return;
  history.replaceState(WRITTEN_HERE, '', location.pathname + location.search + hash);
  pause = setTimeout(() => {
    pause = undefined;
    write();
  }, WRITE_EVERY_MS);
}

function read(): void {
  const [name, query] = location.hash.slice(1).split('?');
  view = name;
  // The settings in force stay when the visitor goes to another view, by its link or by Back.
  if (query !== undefined && history.state !== WRITTEN_HERE) values = new URLSearchParams(query);
  for (const listener of listeners) listener();
  write();
}

export const address = {
  get view(): string {
    return view;
  },

  /** Goes to a view, as its link would. */
  visit(name: string): void {
    if (name === view) return;
    history.pushState(null, '', `#${name}`);
    read();
  },

  get: (key: string): string | undefined => values.get(key) ?? undefined,

  /** `undefined` takes the key out. */
  set(key: string, value: string | undefined): void {
    if (value === undefined) values.delete(key);
    else values.set(key, value);
    write();
  },

  /** Calls `listener` when the visitor goes to another address in the page: by a link, Back, or pasting one. */
  onChange(listener: () => void): void {
    listeners.push(listener);
  },
};

addEventListener('popstate', read);
read();
