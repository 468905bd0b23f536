import { Logger as WorkerLogger } from 'graphile-worker';
import type { Logger } from 'pino';

/** Graphile Worker narrates every job. Fermata logs notices itself, so that is only of use when debugging. */
export function workerLogger(log: Logger): WorkerLogger {
  return new WorkerLogger(() => (level, message) => log.debug({ source: 'graphile-worker', severity: level }, message));
}
