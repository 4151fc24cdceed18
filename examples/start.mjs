// What `npm start` runs. It takes the path of a text file: npm start -- notes.txt
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { arange, batches, decode, patches, tokenize } from 'ndwindow';

/** UTF-8, or UTF-16 with a byte-order mark; anything else is read as Windows-1252. */
function readText(path) {
  const bytes = readFileSync(path);
  const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)] ?? 'utf-8';
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    // Streaming keeps Node from taking this encoding for Latin-1.
    return new TextDecoder('windows-1252').decode(bytes, { stream: true });
  }
}

// npm runs scripts in the project's root, and keeps the folder that it was called from in INIT_CWD.
const given = process.argv[2];
const name = given ?? 'README.md';
let text;
try {
  text = readText(given ? resolve(process.env.INIT_CWD ?? '.', given) : new URL('../README.md', import.meta.url));
} catch (error) {
  console.error(`Cannot read ${name}: ${error.message}`);
  process.exit(1);
}

console.log('Batches of 0…11, batch size 2, length 3. The last y of each row wraps around:');
for (const { x, y } of batches(arange(12), { batchSize: 2, seqLength: 3 })) {
  console.log('  x', JSON.stringify(x.toArray()), ' y', JSON.stringify(y.toArray()));
}

const image = arange(25).reshape([5, 5]);
console.log(`\nA 5×5 image:\n${image}\nThe 3×3 patch across its corner (0, 0):`);
for (const boundary of ['constant', 'wrap']) {
  console.log(
    `  ${boundary.padEnd(8)}`,
    JSON.stringify(
      patches(image, [[0, 0]], 3, { boundary })
        .at(0)
        .toArray(),
    ),
  );
}

const [batchSize, seqLength] = [2, 32];
const { ids, vocabulary } = tokenize(text, { split: 'codepoint' });
const all = batches(ids.values, { batchSize, seqLength });
console.log(`\n${name}: ${ids.values.size} characters, ${vocabulary.length} different ones, ${all.length} batches.`);
if (all.length === 0)
  console.log(`  One batch of ${batchSize} × ${seqLength} needs ${batchSize * seqLength} characters.`);
for (const index of all.length > 1 ? [0, all.length - 1] : Array(all.length).keys()) {
  console.log(`  batch ${index}`);
  for (const [label, rows] of Object.entries(all.at(index))) {
    for (const row of decode(rows, vocabulary)) console.log(`    ${label}`, JSON.stringify(row.join('')));
  }
}
