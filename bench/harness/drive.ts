import { setTimeout as sleep } from 'node:timers/promises';
import type { Run } from './run';

export const CONCURRENCY = 32;
/** Long enough for any system to have stored the end of the run before. */
const QUIET_MS = 4;
const RECOUNT_MS = 10;
const SETTLE_MS = 30_000;

export type Stage = 'parked' | 'ended';

/** All that the driver needs of a system. */
export type Driven = {
  start(run: Run): Promise<unknown>;
  complete(run: Run, index: number): Promise<unknown>;
  /** How many of these runs its own store shows at that stage. */
  count(stage: Stage, runs: Run[]): Promise<number>;
  /** For a system that parks a run only once it has been idle for a while. The wait is not counted. */
  idleTimer?: { ms: number; enable(isOn: boolean): Promise<unknown> };
};

export async function inParallel<T>(items: T[], work: (item: T) => Promise<unknown>): Promise<void> {
  const queue = items.values();
  await Promise.all(
    Array.from({ length: CONCURRENCY }, async () => {
      for (const item of queue) await work(item);
    }),
  );
}

/**
 * No system is polled while it works. Once the mocks have seen the last request of a batch, the store is asked to count
 * the batch, and again only if it falls short. Resolves to when the full count was asked for: the answer's time is free.
 */
export async function settle(system: Driven, stage: Stage, runs: Run[]): Promise<number> {
  const deadline = performance.now() + SETTLE_MS;
  for (let pauseMs = QUIET_MS; ; pauseMs = RECOUNT_MS) {
    await sleep(pauseMs);
    const askedAt = performance.now();
    const counted = await system.count(stage, runs);
    if (counted === runs.length) return askedAt;
    if (askedAt > deadline) throw new Error(`Only ${counted} of ${runs.length} runs have ${stage}.`);
  }
}

/** Starts the runs, 32 at a time. Resolves to the milliseconds until all are parked. */
export async function park(system: Driven, runs: Run[]): Promise<number> {
  const { idleTimer } = system;
  await idleTimer?.enable(true);
  const startedAt = performance.now();
  await inParallel(runs, (run) => Promise.all([system.start(run), run.deferred.reached]));
  if (idleTimer) await sleep(idleTimer.ms);
  const parkedAt = await settle(system, 'parked', runs);
  await idleTimer?.enable(false);
  return parkedAt - startedAt - (idleTimer?.ms ?? 0);
}

/** Resumes parked runs, 32 at a time. Resolves to the milliseconds until all have ended. */
export async function finish(system: Driven, runs: Run[]): Promise<number> {
  const startedAt = performance.now();
  await inParallel(runs, (run) => Promise.all([system.complete(run, 0), run.resumed.reached]));
  return (await settle(system, 'ended', runs)) - startedAt;
}

/** Sends completions as fast as 32 senders get replies. Resolves to the milliseconds until the model has them all. */
export async function drain(system: Driven, runs: Run[]): Promise<number> {
  const startedAt = performance.now();
  await inParallel(runs, (run) => system.complete(run, 0));
  const arrivals = await Promise.all(runs.map(({ resumed }) => resumed.reached));
  await settle(system, 'ended', runs);
  return Math.max(...arrivals) - startedAt;
}

/** Milliseconds from sending a run's last completion until the model has the next request, on a quiet system. */
export async function resume(system: Driven, run: Run): Promise<number> {
  await sleep(QUIET_MS);
  const sentAt = performance.now();
  const [arrivedAt] = await Promise.all([run.resumed.reached, system.complete(run, run.calls - 1)]);
  return arrivedAt - sentAt;
}

export async function resumeEach(system: Driven, runs: Run[]): Promise<number[]> {
  const times: number[] = [];
  for (const run of runs) times.push(await resume(system, run));
  await settle(system, 'ended', runs);
  return times;
}
