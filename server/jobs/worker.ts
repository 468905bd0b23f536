import { runTaskList, type TaskList, type WorkerPool } from 'graphile-worker';
import { EventEmitter } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { workerLogger } from '../db/worker-logger';
import type { Services } from '../services';
import { repeat } from './repeat';

// Jobs mostly wait on the network, and one slow app must not hold up the others'.
const CONCURRENCY = 64;
const CHECK_MS = 1000;
const FIRST_FETCH_MS = 5000;
const LAST_JOBS_MS = 3000;

const WORKER_PRESET = {
  // One poller for all the workers, instead of one each.
  localQueue: { size: CONCURRENCY },
  pollInterval: 1000,
  gracefulShutdownAbortTimeout: 0,
  // Unless these writes are batched, nothing handles their failure, which then ends the process.
  completeJobBatchDelay: 0,
  failJobBatchDelay: 0,
};

export type Worker = { id: () => string; stop(): Promise<void> };

type Needs = Pick<Services, 'db' | 'log'>;
type WatchedPool = { pool: WorkerPool; isBroken(): boolean };

/** A pool shuts itself down if it cannot record a job's end. And if its first query fails, it never fetches a job. */
function startPool({ db, log }: Needs, tasks: TaskList): WatchedPool {
  let brokenAt = performance.now() + FIRST_FETCH_MS;
  const events = new EventEmitter()
    .once('localQueue:getJobs:complete', () => (brokenAt = Infinity))
    .once('pool:fatalError', () => (brokenAt = 0));
  const options = { concurrency: CONCURRENCY, noHandleSignals: true, logger: workerLogger(log), events };
  const pool = runTaskList({ ...options, preset: { worker: WORKER_PRESET } }, tasks, db.pool);
  pool.promise.catch((error: unknown) => log.debug({ err: error }, 'a pool of workers ended'));
  return { pool, isBroken: () => performance.now() > brokenAt };
}

/** If it fails, so does the pool's own promise, which is logged. */
async function shutDown({ pool }: WatchedPool): Promise<void> {
  await Promise.allSettled([pool.gracefulShutdown()]);
}

/** Graphile Worker, replaced whenever an outage has broken it. The heartbeat frees the jobs held under its old id. */
export function startWorker(services: Needs, tasks: TaskList): Worker {
  let current = startPool(services, tasks);
  const watching = repeat('worker', CHECK_MS, services.log, async () => {
    if (!current.isBroken()) return;
    // Throws for as long as the outage lasts.
    await services.db.pool.query('SELECT');
    void shutDown(current);
    current = startPool(services, tasks);
  });
  return {
    id: () => current.pool.id,
    async stop() {
      await watching.stop();
      // A job that is cut off is freed and run again, like a dead node's.
      await Promise.race([shutDown(current), sleep(LAST_JOBS_MS, undefined, { ref: false })]);
    },
  };
}
