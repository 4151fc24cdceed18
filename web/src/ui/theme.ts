// The theme is the one in the address, or else the one last chosen in this browser, or else the system's.
import { address } from './address.js';
import { recall, remember } from './storage.js';

const KEY = 'theme';
const systemIsDark = matchMedia('(prefers-color-scheme: dark)');
const root = document.documentElement;
const listeners: (() => void)[] = [];

export function setUpTheme(toggle: HTMLElement): void {
  const apply = (): void => {
    const chosen = [address.get(KEY), recall(KEY)];
    const theme =
      chosen.find((each) => each === 'dark' || each === 'light') ?? (systemIsDark.matches ? 'dark' : 'light');
    if (theme === root.dataset.theme) return;
    root.dataset.theme = theme;
    toggle.ariaPressed = String(theme === 'dark');
    for (const listener of listeners) listener();
  };
  toggle.addEventListener('click', () => {
    const theme = root.dataset.theme === 'dark' ? 'light' : 'dark';
    address.set(KEY, theme);
    remember(KEY, theme);
    apply();
  });
  systemIsDark.addEventListener('change', apply);
  address.onChange(apply);
  apply();
}

/** For canvases, which style sheets do not reach. */
export function onThemeChange(listener: () => void): void {
  listeners.push(listener);
}

export const themeColor = (name: string): string => getComputedStyle(root).getPropertyValue(`--${name}`);
