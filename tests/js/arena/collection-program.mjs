// Makes arenas and lets go of them, and prints what became of their memory.
import { setTimeout as pause } from 'node:timers/promises';
import { arena, rolling } from 'ndwindow';

const MB = 2 ** 20;

function loop() {
  const findings = { made: 0, wrong: 0, mostResidentMb: 0 };
  for (; findings.made < 300; findings.made++) {
    const x = arena(4 * MB).zeros(MB / 2);
    x.set(1, findings.made);
    if (
      rolling(x.slice([0, 3]), 2)
        .sum()
        .get(2) !== findings.made
    )
      findings.wrong++;
    findings.mostResidentMb = Math.max(findings.mostResidentMb, process.memoryUsage.rss() / MB);
  }
  return findings;
}

async function collect() {
  await pause(10);
  globalThis.gc();
}

async function lifetime() {
  const held = [arena(MB).array([1, 2, 4]).data];
  const buffer = new WeakRef(held[0].buffer);
  await collect();
  const sums = rolling(held.pop(), 2, { pad: 'none' }).sum().toArray();
  // The engine's compiler holds on to what it is working on, on a thread of its own.
  for (let tries = 0; tries < 500 && buffer.deref() !== undefined; tries++) await collect();
  return { sums, outlivesArrays: buffer.deref() !== undefined };
}

console.log(JSON.stringify(await { loop, lifetime }[process.argv[2]]()));
