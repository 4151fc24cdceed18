import { messageOf } from '../ui/format.js';
import { JOBS, type Reply, type Request } from './jobs.js';

/** The buffers of the typed arrays in a result, which are handed over instead of copied. */
function buffersIn(value: unknown): ArrayBuffer[] {
  if (ArrayBuffer.isView(value)) return [value.buffer as ArrayBuffer];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(buffersIn) : [];
}

const reply = (message: Reply): void => postMessage(message, { transfer: [...new Set(buffersIn(message))] });

async function perform({ name, input }: Request): Promise<void> {
  try {
    const result = await JOBS[name](input as never, (task, fraction) => reply({ kind: 'progress', task, fraction }));
    reply({ kind: 'result', result });
  } catch (error) {
    reply({ kind: 'error', message: messageOf(error) });
  }
}

addEventListener('message', (event: MessageEvent<Request>) => void perform(event.data));
