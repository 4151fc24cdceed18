// The entry point `ndwindow/worker` in Node.
import { parentPort } from 'node:worker_threads';
import { replyTo } from './parallel/serve.js';
import type { FixedTask } from './rolling/fixed.js';

parentPort?.on('message', (task: FixedTask) =>
  replyTo(task, (reply, transfer) => parentPort?.postMessage(reply, transfer)),
);
