import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startEmbeddedDatabase } from '../../../server/db/embedded';

/** A PostgreSQL server that nobody else uses, so that it can be taken away. */
export async function startOwnDatabase() {
  const folder = await mkdtemp(join(tmpdir(), 'fermata-faults-'));
  let server = await startEmbeddedDatabase(folder);
  return {
    url: server.url,
    /** An immediate shutdown writes no checkpoint, so the next start recovers from the log, as after a crash. */
    async stop(how: 'clean' | 'immediate') {
      const postmaster = parseInt(await readFile(join(folder, 'postgres', 'postmaster.pid'), 'utf8'));
      if (how === 'immediate') process.kill(postmaster, 'SIGQUIT');
      await server.stop();
    },
    async start() {
      server = await startEmbeddedDatabase(folder);
    },
    async close() {
      await server.stop();
      await rm(folder, { recursive: true, force: true });
    },
  };
}
