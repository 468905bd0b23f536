import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { access, constants, mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { localUrl, SettingError, type Config } from '../config';

/** What the data folder holds for the command line and for operators. */
export const DATA_FILES = { secret: 'secret', origins: 'origins', databaseUrl: 'database-url' } as const;

export async function prepareDataFolder(dataDir: string): Promise<void> {
  try {
    const created = await mkdir(dataDir, { recursive: true, mode: 0o700 });
    await access(dataDir, constants.W_OK);
    // The folder may lie in someone's repository. One that they made themselves is theirs to set up.
    if (created) await writeFile(join(dataDir, '.gitignore'), '*\n');
  } catch (error) {
    throw new SettingError(`FERMATA_DATA_DIR must be a folder that can be written to: ${(error as Error).message}`);
  }
}

/** Readable by its owner alone, and either whole or absent after a crash. */
async function writePrivateFile(path: string, text: string): Promise<void> {
  await writeFile(`${path}.new`, `${text}\n`, { mode: 0o600, flush: true });
  await rename(`${path}.new`, path);
}

export async function readPrivateFile(path: string): Promise<string | undefined> {
  return existsSync(path) ? (await readFile(path, 'utf8')).trim() : undefined;
}

/** The secret from an earlier start, or a new one. The caller has claimed the folder. */
export async function keepSecret(dataDir: string): Promise<string> {
  const path = join(dataDir, DATA_FILES.secret);
  const kept = await readPrivateFile(path);
  if (kept === undefined) {
    const secret = randomBytes(32).toString('base64url');
    await writePrivateFile(path, secret);
    return secret;
  }
  if (kept.length < 32) throw new SettingError(`FERMATA_DATA_DIR has a damaged secret: restore or delete ${path}.`);
  return kept;
}

/** The origins are the node's local one, then its public one. */
export async function recordAddress(config: Config, databaseUrl: string): Promise<void> {
  await Promise.all([
    writePrivateFile(join(config.dataDir, DATA_FILES.origins), `${localUrl(config.host, config.port)}\n${config.url}`),
    writePrivateFile(join(config.dataDir, DATA_FILES.databaseUrl), databaseUrl),
  ]);
}
