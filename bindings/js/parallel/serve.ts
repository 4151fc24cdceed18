// A Worker's side: it fills the `out` of each task that it is posted, and replies in the same order.
import { runFixedTask, type FixedTask } from '../rolling/fixed.js';

/** The buffer that holds the task's arrays goes back with it. */
export interface Reply {
  readonly buffer: ArrayBuffer;
  readonly failure?: { readonly name: string; readonly message: string };
}

export function replyTo(task: FixedTask, post: (reply: Reply, transfer: ArrayBuffer[]) => void): void {
  const buffer = task.out.base.buffer as ArrayBuffer;
  let failure: Reply['failure'];
  try {
    runFixedTask(task);
  } catch (error) {
    const { name, message } = error as Error;
    failure = { name, message };
  }
  post({ buffer, failure }, [buffer]);
}
