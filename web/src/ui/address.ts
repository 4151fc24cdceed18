// The page's address, `#view?key=value&…`, which holds the view in sight and the settings of all views.

/** Browsers refuse a page that rewrites its address more often, as a dragged slider would. */
const WRITE_EVERY_MS = 120;

/**
 * Each link that the visitor opens starts a set-up, which they then take from view to view. A history entry's state is
 * its set-up's number, so Back to another view keeps the settings, and Back past a link brings the earlier ones.
 */
const setUps = new Map<number, URLSearchParams>();
let setUp = Math.random();

let view = '';
let values = new URLSearchParams();
let pause: ReturnType<typeof setTimeout> | undefined;
const listeners: (() => void)[] = [];

function write(): void {
  const path = `${view}${values.size > 0 ? `?${values}` : ''}`;
  const hash = path && `#${path}`;
  if (pause !== undefined || (hash === location.hash && history.state === setUp)) return;
  history.replaceState(setUp, '', location.pathname + location.search + hash);
  pause = setTimeout(() => {
    pause = undefined;
    write();
  }, WRITE_EVERY_MS);
}

function read(): void {
  const [name, query] = location.hash.slice(1).split('?');
  view = name;
  setUp = (history.state as number | null) ?? (query === undefined ? setUp : Math.random());
  values = setUps.get(setUp) ?? new URLSearchParams(query);
  setUps.set(setUp, values);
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
