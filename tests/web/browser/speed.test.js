import { runInNode } from './copied-code.js';
import { part, set, settled, summaryOf, useDemo } from './demo.js';

const open = useDemo();

test('every workload is timed on both sides, with equal results, and the shown calls run', async () => {
  const card = part(await open('speed'), 'Speed');
  await set(card, { Values: '100,000', 'Window size': '10' });
  expect(await summaryOf(card)).toBe('Best times for 100,000 float64 values. Both sides gave the same results.');
  expect(await card.locator('.time').allTextContents()).toEqual(Array(12).fill(expect.stringMatching(/\d ms$/)));
  const [logged, shapes] = await runInNode(card, {}, '[logged, Object.values(workloads).map((work) => work().shape)]');
  const names = await card.locator('.race h3').evaluateAll((all) => all.map((each) => each.firstChild.textContent));
  expect(logged.map(([name, ms]) => [name, ms > 0])).toEqual(names.map((name) => [name, true]));
  expect(shapes).toEqual([...Array(4).fill([99_991]), [19_999, 10], [158, 158]]);
});

test('a long run shows its progress, Cancel ends its Worker, and the next run works', async () => {
  const page = await open('speed');
  const card = part(page, 'Speed');
  const [worker] = page.workers();
  const ended = new Promise((resolve) => worker.once('close', resolve));
  await card.getByLabel('4 million').check();
  await card.getByRole('progressbar').waitFor();
  await card.getByRole('button', { name: 'Cancel' }).press('Enter');
  await ended;
  await settled(page);
  expect(await summaryOf(card)).toBe('Cancelled.');
  await set(card, { Values: '100,000' });
  expect(await summaryOf(card)).toMatch(/^Best times for 100,000/);
});
