import { readText, type Answers, type Decoding } from '../files/decode.js';
import { messageOf, quoted } from '../ui/format.js';
import type { Progress } from '../work/progress.js';
import type { Text } from './documents.js';

/** Reads the files in turn, and stops at one whose encoding is a question: that has a decoding, and no text. */
export async function readDocuments(
  files: { file: File; answers: Answers }[],
  progress: Progress,
): Promise<{ texts: Text[]; decodings: Decoding[] }> {
  const [texts, decodings]: [Text[], Decoding[]] = [[], []];
  for (const [i, { file, answers }] of files.entries()) {
    progress(`Reading ${quoted(file.name)}`, i / files.length);
    try {
      const { text, ...decoding } = readText(new Uint8Array(await file.arrayBuffer()), answers);
      decodings.push(decoding);
      if (text === undefined) break;
      texts.push({ text, file: { name: file.name, encoding: decoding.encoding } });
    } catch (cause) {
      throw new Error(`${quoted(file.name)}: ${messageOf(cause)}`, { cause });
    }
  }
  return { texts, decodings };
}
