import { createHash, randomUUID } from 'node:crypto';
import { mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { open, readdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';

/** JSON values by key, one file each, for an app that has no database. This is the only module that needs Node. */
export type FileStore<T> = {
  get(key: string): Promise<T | undefined>;
  /** Resolves once the value is on disk. A crash leaves the old value or the new one. */
  set(key: string, value: T, ttlMs?: number): Promise<void>;
  delete(key: string): Promise<void>;
  values(): Promise<T[]>;
};

type Entry<T> = { value: T; keepUntil?: number };

const SWEEP_MS = 3_600_000;
const ENTRY_NAME = /^[\da-f]{64}\.json$/;

function readEntry<T>(file: string): Entry<T> | undefined {
  try {
    return JSON.parse(readFileSync(file, 'utf8')) as Entry<T>;
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    // JSON.parse quotes the text that it could not read, and here that may be a token.
    throw cause instanceof SyntaxError ? new Error(`${file} is not valid JSON.`) : cause;
  }
}

/** A rename is durable only once its folder is. Windows cannot sync a folder. */
async function syncFolder(folder: string): Promise<void> {
  if (process.platform === 'win32') return;
  const descriptor = await open(folder);
  await descriptor.sync().finally(() => descriptor.close());
}

const isStale = ({ keepUntil = Infinity }: Entry<unknown>): boolean => keepUntil <= Date.now();

export function fileStore<T>(folder: string): FileStore<T> {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  // Keys come from requests. Their hash is a safe file name on every system, whatever they hold.
  const fileOf = (key: string): string => join(folder, `${createHash('sha256').update(key).digest('hex')}.json`);
  let nextSweep = 0;

  /** Reads every entry, and removes the stale ones on the way. */
  async function values(): Promise<T[]> {
    const kept: T[] = [];
    for (const name of (await readdir(folder)).filter((name) => ENTRY_NAME.test(name))) {
      await nextTurn();
      // With no await between reading and removing, a `set` cannot put a fresh value in the way.
      const entry = readEntry<T>(join(folder, name));
      if (entry && isStale(entry)) rmSync(join(folder, name), { force: true });
      else if (entry) kept.push(entry.value);
    }
    return kept;
  }

  return {
    values,

    // eslint-disable-next-line @typescript-eslint/require-await -- so that a fault is a rejection
    async get(key) {
      const entry = readEntry<T>(fileOf(key));
      return entry && !isStale(entry) ? entry.value : undefined;
    },

    async set(key, value, ttlMs) {
      const entry: Entry<T> = {
        value,
        keepUntil: ttlMs === undefined || ttlMs === Infinity ? undefined : Date.now() + ttlMs,
      };
      const draft = join(folder, `${randomUUID()}.tmp`);
      await writeFile(draft, JSON.stringify(entry), { mode: 0o600, flush: true });
      renameSync(draft, fileOf(key));
      await syncFolder(folder);
      if (Date.now() < nextSweep) return;
      nextSweep = Date.now() + SWEEP_MS;
      values().catch(console.error);
    },

    delete: (key) => rm(fileOf(key), { force: true }),
  };
}
