import { execFileSync } from 'node:child_process';

/** The ids under which PostgreSQL's programs run. Empty for this process's own. */
export type Account = { uid?: number; gid?: number };

/** PostgreSQL refuses to run as root, so root hands it to `nobody`. */
export function databaseAccount(): Account {
  if (process.getuid?.() !== 0) return {};
  const id = (flag: string): number => Number(execFileSync('id', [flag, 'nobody'], { encoding: 'utf8' }));
  return { uid: id('-u'), gid: id('-g') };
}

export function handOver(folder: string, { uid, gid }: Account): void {
  if (uid !== undefined) execFileSync('chown', ['-RH', `${uid}:${gid}`, folder]);
}

/**
 * How a child names a folder that it also gets, open, as descriptor 3.
 * `nobody` cannot walk through the data folder or root's home, but can follow the descriptor.
 */
export function pathForChild(folder: string, account: Account): string {
  return account.uid === undefined ? folder : '/proc/self/fd/3';
}

/** Keeps Fermata's keys from the database's processes, and their messages in English. */
export const childSettings = { cwd: '/', env: { PATH: '/usr/bin:/bin', LC_ALL: 'C' } as unknown as NodeJS.ProcessEnv };
