import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** A folder that lasts as long as the test file. `write` joins byte arrays into a file there, and gives its path. */
export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'ndwindow-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  const write = (name, ...parts) => {
    writeFileSync(join(folder, name), Buffer.concat(parts));
    return join(folder, name);
  };
  return { folder, write };
}
