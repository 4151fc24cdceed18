/** The largest files that each view takes or makes, in bytes. */
export const LIMITS = { table: 100e6, picture: 100e6, text: 10e6, tokens: Infinity, download: 500e6 } as const;
