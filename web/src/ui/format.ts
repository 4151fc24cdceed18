export const grouped = (value: number): string => value.toLocaleString('en-US');

/** "1 window", "1,200 windows". */
export const counted = (count: number, noun: string, plural = `${noun}s`): string =>
  `${grouped(count)} ${count === 1 ? noun : plural}`;

/** A sentence to follow a count, where the page has room for only some. */
export const firstShown = (shown: number, count: number): string =>
  shown < count ? ` The first ${grouped(shown)} are shown.` : '';

export const megabytes = (bytes: number): string => `${grouped(Math.ceil(bytes / 1e5) / 10)} MB`;

export const duration = (ms: number): string =>
  ms < 0.1 ? 'under 0.1 ms' : `${ms < 100 ? ms.toFixed(1) : grouped(Math.round(ms))} ms`;

export const shapeText = (shape: readonly number[]): string => `[${shape.join(', ')}]`;

export const shortened = (text: string, length = 40): string =>
  text.length > length ? `${text.slice(0, length)}…` : text;

/** Users' text as a message shows it. */
export const quoted = (text: string): string => `“${shortened(text)}”`;

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
