import { statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { operatorKey } from '../auth/operator-key';
import { readConfig } from '../config';
import { DATA_FILES, readPrivateFile } from '../host/data-folder';
import { CommandError, EXIT } from './failure';

/** The node that a command talks to, and the key that it shows. */
export type Target = { url: string; key: string };

/** Looks upwards, as git does. Another user's folder could send our key to an address of their choice, so it is passed over. */
function nearestDataFolder(folder: string): string | undefined {
  const candidate = join(folder, '.fermata');
  if (statSync(candidate, { throwIfNoEntry: false })?.uid === process.getuid?.()) return candidate;
  return dirname(folder) === folder ? undefined : nearestDataFolder(dirname(folder));
}

/** The node that last ran in the data folder, unless `namedUrl` is some other node's. */
async function localNode(dataDir: string, namedUrl?: string): Promise<{ url: string; secret?: string } | undefined> {
  const origins = (await readPrivateFile(join(dataDir, DATA_FILES.origins)))?.split('\n') ?? [];
  const [url] = origins;
  if (!url || (namedUrl && !origins.includes(namedUrl))) return undefined;
  return { url, secret: await readPrivateFile(join(dataDir, DATA_FILES.secret)) };
}

export async function findTarget(): Promise<Target> {
  const setting = (name: string): string | undefined => process.env[name]?.trim() || undefined;
  // An app's own shell may well have a PORT or a DATABASE_URL, which say nothing about Fermata's.
  const isNodeShell = setting('FERMATA_SECRET') ?? setting('FERMATA_ADMIN_KEY');
  const config = readConfig({
    FERMATA_URL: setting('FERMATA_URL'),
    ...(isNodeShell && { HOST: setting('HOST'), PORT: setting('PORT') }),
  });
  // A node that has moved to an outside database may have left its old folder behind.
  const isOutside = isNodeShell && setting('DATABASE_URL');
  const dataDir = isOutside ? undefined : (setting('FERMATA_DATA_DIR') ?? nearestDataFolder(process.cwd()));
  const local = dataDir ? await localNode(dataDir, setting('FERMATA_URL') && config.url) : undefined;
  const secret = setting('FERMATA_SECRET') ?? local?.secret;
  const key = setting('FERMATA_API_KEY') ?? setting('FERMATA_ADMIN_KEY') ?? (secret && operatorKey(secret));
  if (!key) {
    throw new CommandError(
      'No Fermata was found. Run this where it keeps its .fermata folder, or set FERMATA_DATA_DIR, or FERMATA_URL and FERMATA_API_KEY.',
      EXIT.unreachable,
    );
  }
  if (!/^[!-~]+$/.test(key)) throw new CommandError('The API key must be printable ASCII, with no spaces.');
  return { url: local?.url ?? config.url, key };
}
