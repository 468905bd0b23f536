import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';

/** Ends a child as a crash would, if it is still running. */
export async function kill(child: ChildProcess) {
  if (child.kill('SIGKILL')) await once(child, 'exit');
}
