import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { readText } from '../files/decode.js';
import { messageOf, quoted } from '../ui/format.js';
import type { Progress } from '../work/progress.js';
import type { Text } from './documents.js';

export async function readDocuments(files: File[], progress: Progress): Promise<Text[]> {
  const texts = [];
  for (const [i, file] of files.entries()) {
    progress(`Reading ${quoted(file.name)}`, i / files.length);
    try {
      const bytes = new Uint8Array(await file.arrayBuffer());
      const { text, encoding } = await readText(bytes);
      texts.push({ text, file: { name: file.name, encoding: getBOMEncoding(bytes) ?? encoding } });
    } catch (cause) {
      throw new Error(`${quoted(file.name)}: ${messageOf(cause)}`, { cause });
    }
  }
  return texts;
}
