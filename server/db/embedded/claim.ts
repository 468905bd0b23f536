import { execFileSync } from 'node:child_process';
import { closeSync, constants, openSync, rmSync } from 'node:fs';
import { lstat } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { SettingError } from '../../config';

const DYING_OWNER_MS = 1000;

function hasReader(pipe: string): boolean {
  try {
    closeSync(openSync(pipe, constants.O_WRONLY | constants.O_NONBLOCK));
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENXIO') return false;
    throw error;
  }
}

/**
 * Makes this process the folder's only user, and returns the way to let go. The owner keeps a named pipe open. Unlike
 * a process id in a file, that ends with the process however it dies, and can be seen from another container.
 */
export async function claimFolder(dataDir: string): Promise<() => void> {
  const pipe = join(dataDir, 'owner.pipe');
  // Not `lstatSync`: after it has seen a pipe, Node 20's module loader stops resolving symbolic links.
  const existing = await lstat(pipe).catch(() => undefined);
  if (!existing?.isFIFO()) {
    // Some backup tools restore a pipe as a plain file.
    rmSync(pipe, { force: true });
    execFileSync('mkfifo', ['-m', '600', pipe]);
  }
  for (const deadline = Date.now() + DYING_OWNER_MS; hasReader(pipe); await sleep(20)) {
    if (Date.now() > deadline) throw new SettingError(`FERMATA_DATA_DIR (${dataDir}) is in use by another Fermata.`);
  }
  const descriptor = openSync(pipe, constants.O_RDONLY | constants.O_NONBLOCK);
  return () => {
    closeSync(descriptor);
  };
}
