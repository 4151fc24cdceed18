import { nextMessage, report } from './report.mjs';

report(async () => {
  const worker = new Worker(new URL('worker-thread.mjs', import.meta.url), { type: 'module' });
  const { transferred } = await nextMessage(worker);
  const { tour } = await nextMessage(worker);
  return { tour, transferred: [...transferred] };
});
