// The page follows the system's theme until the visitor presses the button.
const systemIsDark = matchMedia('(prefers-color-scheme: dark)');
const root = document.documentElement;
const listeners: (() => void)[] = [];

export function setUpTheme(toggle: HTMLElement): void {
  const apply = (isDark: boolean): void => {
    root.dataset.theme = isDark ? 'dark' : 'light';
    toggle.ariaPressed = String(isDark);
    for (const listener of listeners) listener();
  };
  toggle.addEventListener('click', () => apply(root.dataset.theme !== 'dark'));
  systemIsDark.addEventListener('change', () => apply(systemIsDark.matches));
  apply(systemIsDark.matches);
}

/** For canvases, which style sheets do not reach. */
export function onThemeChange(listener: () => void): void {
  listeners.push(listener);
}

export const themeColor = (name: string): string => getComputedStyle(root).getPropertyValue(`--${name}`);
