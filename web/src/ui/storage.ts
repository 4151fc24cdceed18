// What this browser remembers from visit to visit. Storage throws where the visitor has blocked it.

function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export const recall = (key: string): string | undefined =>
  withStorage((storage) => storage.getItem(`ndwindow-${key}`)) ?? undefined;

export const remember = (key: string, value: string): void =>
  withStorage((storage) => storage.setItem(`ndwindow-${key}`, value));
