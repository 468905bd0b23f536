import { PrismaPg } from '@prisma/adapter-pg';
import { runMigrations } from 'graphile-worker';
import { hash } from 'node:crypto';
import pg from 'pg';
import type { Logger } from 'pino';
import type { z } from 'zod';
import { Batcher } from './batcher';
import { forgetQueries } from './forget-queries';
import { PrismaClient } from './generated/client';
import { applyMigrations } from './migrate';
import { installRoutines, readRoutines, type Routines } from './routines';
import { createSharing } from './share';
import { workerLogger } from './worker-logger';

const SET_UP_LOCK = 0x6665726d;
const LARGE_BATCH_LENGTH = 256 * 1024;
const POOL_SIZE = 16;
/** A new connection has to compile the routines before it is quick, so a lull should not close the warm ones. */
const IDLE_CONNECTION_MS = 600_000;
const WRITE_LANES = 4;
const READ_LANES = 3;

export type Arguments = Record<string, unknown>;

export type Database = {
  prisma: PrismaClient;
  pool: pg.Pool;
  /** For a connection of one's own, such as a listener's. */
  connection: pg.ClientConfig;
  /** Calls a routine in a transaction of its own. */
  call<T>(routine: string, args: Arguments, reply: z.ZodType<T>): Promise<T>;
  /** Calls a routine that locks one conversation, and resolves once that has been committed. */
  write<T>(routine: string, args: Arguments & { conversationId: string }, reply: z.ZodType<T>): Promise<T>;
  /** Calls a quick routine that changes nothing. The reply may be shared with other callers, so leave it as it is. */
  read<T>(routine: string, args: Arguments, reply: z.ZodType<T>): Promise<T>;
  close(): Promise<void>;
};

function connectionSettings(databaseUrl: string, { schema }: Routines): pg.ClientConfig {
  const settings = {
    search_path: `public,${schema}`,
    application_name: schema,
    // Prisma's adapter reads every timestamp as UTC.
    TimeZone: 'UTC',
    // A 200 means committed, whatever the server's default.
    synchronous_commit: 'on',
    // Plans are cached, and one made while a table was small must still be good once it is large.
    enable_seqscan: 'off',
    jit: 'off',
    // A frozen node must not keep its locks.
    idle_in_transaction_session_timeout: '5s',
    tcp_user_timeout: '5s',
  };
  // In `pg`, what the URL says replaces these, so ours are added to it.
  const url = new URL(databaseUrl);
  const ours = Object.entries(settings).map(([name, value]) => `-c ${name}=${value}`);
  url.searchParams.set('options', [url.searchParams.get('options') ?? '', ...ours].join(' ').trim());
  url.searchParams.delete('application_name');
  return { connectionString: url.href, connectionTimeoutMillis: 5000, keepAlive: true };
}

function openPool(settings: pg.PoolConfig, log: Logger): pg.Pool {
  // Unheard, a broken connection's error would end the process. Its query fails too, and is handled there.
  const report = (error: Error): void => log.debug({ cause: error.message }, 'lost a database connection');
  return new pg.Pool(settings).on('error', report).on('connect', (client) => client.on('error', report));
}

/** Nodes may start at the same moment: the lock lets one migrate while the others wait. */
async function setUp(connection: pg.ClientConfig, routines: Routines, log: Logger): Promise<void> {
  const pool = openPool(connection, log);
  try {
    const client = await pool.connect();
    try {
      await client.query('SET idle_in_transaction_session_timeout = 0; SET enable_seqscan = on');
      await client.query('SELECT pg_advisory_lock($1)', [SET_UP_LOCK]);
      await runMigrations({ pgPool: pool, logger: workerLogger(log) });
      await client.query('BEGIN');
      await applyMigrations(client);
      await installRoutines(client, routines);
      await client.query('COMMIT');
    } finally {
      client.release(true);
    }
  } finally {
    await pool.end();
  }
}

function encode(routine: string, args: Arguments): string {
  return JSON.stringify([routine, args]);
}

function decode<T>(schema: z.ZodType<T>, reply: string): T {
  return schema.parse(JSON.parse(reply));
}

export async function connectDatabase(databaseUrl: string, log: Logger): Promise<Database> {
  const routines = await readRoutines();
  const connection = connectionSettings(databaseUrl, routines);
  await setUp(connection, routines, log);

  const pool = openPool(
    { ...connection, max: POOL_SIZE, min: 4, idleTimeoutMillis: IDLE_CONNECTION_MS, query_timeout: 20_000 },
    log,
  );
  const adapter = new PrismaPg(pool, { statementNameGenerator: ({ sql }) => hash('sha1', sql) });
  const prisma = new PrismaClient({ adapter });

  async function runBatch(requests: string[]): Promise<string[]> {
    const batch = `[${requests.join()}]`;
    try {
      const rows = await prisma.$queryRaw<{ reply: string | null }[]>`
        SELECT call_routine(request->>0, request->1)::text AS reply
        FROM jsonb_array_elements(${batch}::text::jsonb) request`;
      return rows.map(({ reply }) => reply ?? 'null');
    } finally {
      if (batch.length > LARGE_BATCH_LENGTH) forgetQueries();
    }
  }
  const writes = new Batcher(runBatch, WRITE_LANES);
  const reads = new Batcher(runBatch, READ_LANES);
  const share = createSharing();

  return {
    prisma,
    pool,
    connection,
    call: async (routine, args, schema) => decode(schema, (await runBatch([encode(routine, args)])).join()),
    write: async (routine, args, schema) =>
      decode(schema, await writes.submit(args.conversationId, encode(routine, args))),
    read(routine, args, schema) {
      const request = encode(routine, args);
      return share(request, async () => decode(schema, await reads.submit('', request)));
    },
    async close() {
      await prisma.$disconnect();
      await pool.end();
    },
  };
}
