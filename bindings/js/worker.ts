// The entry point `ndwindow/worker`: the script that the Workers of `ndwindow/parallel` run.
import { replyTo } from './parallel/serve.js';
import type { FixedTask } from './rolling/fixed.js';

addEventListener('message', ({ data }) =>
  replyTo(data as FixedTask, (reply, transfer) => postMessage(reply, { transfer })),
);
