import { drain, finish, park, resumeEach } from '../harness/drive';
import type { Run } from '../harness/run';
import { quantile } from '../harness/statistics';
import { cpuMs, ownCpuMs } from '../harness/usage';
import type { Rig, System } from './systems/types';

/** A system that has been frozen has overdue timers and cold caches. Each gets the same time to get over that. */
const REWARM_MS = 1000;

/** How many runs go into each part of a turn. */
export type Sizes = { warmUp: number; rewarm: number; resume: number; drain: number; cycles: number };

export type Figures = {
  resumeP50Ms: number;
  resumeP99Ms: number;
  drainPerSecond: number;
  cyclesPerSecond: number;
  /** Milliseconds of CPU for one cycle. */
  nodeCpuMs: number;
  storeCpuMs: number;
  driverCpuMs: number;
};

/** A system is frozen outside its turns, so that its timers and compactions take nothing from the one being measured. */
export function setRunning({ node, store }: System, isRunning: boolean): void {
  for (const program of 'server' in store ? [node, store.server] : [node])
    program.signal(isRunning ? 'SIGCONT' : 'SIGSTOP');
}

export async function inTurn<T>({ mocks }: Rig, system: System, work: () => Promise<T>): Promise<T> {
  setRunning(system, true);
  const result = await mocks.watch(work());
  setRunning(system, false);
  // Now, rather than by autovacuum or the checkpointer in another system's turn.
  if ('database' in system.store) {
    for (const chore of ['VACUUM ANALYZE', 'CHECKPOINT']) await system.store.database.client.query(chore);
  }
  return result;
}

async function withRuns<T>({ mocks }: Rig, count: number, work: (runs: Run[]) => Promise<T>): Promise<T> {
  const runs = mocks.newRuns(count);
  const result = await work(runs);
  mocks.forget(runs);
  return result;
}

/** Resolves to cycles a second. Every run is known to be parked before any is completed. */
export function cycle(rig: Rig, { driven }: System, count: number): Promise<number> {
  return withRuns(
    rig,
    count,
    async (runs) => (count * 1000) / ((await park(driven, runs)) + (await finish(driven, runs))),
  );
}

export async function measure(rig: Rig, system: System, sizes: Sizes): Promise<Figures> {
  const { driven, node, store } = system;
  const storePid = 'server' in store ? store.server.pid : rig.postgres.pid;
  const readCpu = (): number[] => [cpuMs(node.pid), cpuMs(storePid), ownCpuMs()];

  const warmAt = performance.now() + REWARM_MS;
  while (performance.now() < warmAt) await cycle(rig, system, sizes.rewarm);
  const drainMs = await withRuns(rig, sizes.drain, (runs) => park(driven, runs).then(() => drain(driven, runs)));
  const before = readCpu();
  const cyclesPerSecond = await cycle(rig, system, sizes.cycles);
  const [nodeCpuMs = NaN, storeCpuMs = NaN, driverCpuMs = NaN] = readCpu().map(
    (after, index) => (after - (before[index] ?? NaN)) / sizes.cycles,
  );
  const resumes = await withRuns(rig, sizes.resume, (runs) => park(driven, runs).then(() => resumeEach(driven, runs)));
  return {
    resumeP50Ms: quantile(resumes, 0.5),
    resumeP99Ms: quantile(resumes, 0.99),
    drainPerSecond: (sizes.drain * 1000) / drainMs,
    cyclesPerSecond,
    nodeCpuMs,
    storeCpuMs,
    driverCpuMs,
  };
}
