// Cancels a pipe in mid-window, and then pushes to its stream.
import { report } from './report.mjs';
import { nd } from './unbundled.mjs';

report(async () => {
  const stream = nd.rollingStream(3, 'sum', { minPeriods: 1 });
  const { readable, writable } = nd.toTransformStream(stream);
  const reader = readable.getReader();
  await Promise.all([writable.getWriter().write([1, 2]), reader.read()]);
  await reader.cancel();
  return stream.push(10).toArray();
});
