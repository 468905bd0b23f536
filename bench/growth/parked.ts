import { setTimeout as sleep } from 'node:timers/promises';
import { Debugger } from '../harness/debugger';
import { resume } from '../harness/drive';
import { Lab } from '../harness/lab';
import { count } from '../harness/postgres';
import type { Run } from '../harness/run';
import { figure, median } from '../harness/statistics';
import { cpuMs } from '../harness/usage';
import { type Finding, printFindings } from './findings';
import type { Section, Sizes } from './types';

const BATCH = 2000;

/** Resolves to a sample of the runs, from the oldest to the newest. */
async function fill(lab: Lab, { parked, resumes }: Sizes): Promise<Run[]> {
  const { mocks } = lab.bench;
  const stride = Math.floor(parked / resumes);
  const kept: Run[] = [];
  for (let done = 0; done < parked; done += BATCH) {
    const runs = mocks.newRuns(Math.min(BATCH, parked - done));
    await lab.parkForLong(runs);
    const isKept = (_: Run, index: number): boolean => (done + index) % stride === 0;
    kept.push(...runs.filter(isKept));
    mocks.forget(runs.filter((run, index) => !isKept(run, index)));
    if (done % (10 * BATCH) === 0) console.error(`Parked ${figure(done + runs.length)} of ${figure(parked)}…`);
  }
  return kept.slice(0, resumes);
}

async function idleCpu({ node, database, bench }: Lab, seconds: number): Promise<Finding[]> {
  // What the filling left for autovacuum and the checkpointer is not idle work.
  for (const chore of ['VACUUM ANALYZE', 'CHECKPOINT']) await database.client.query(chore);
  await sleep(seconds * 300);
  const pids = [node.program.pid, bench.postgres.pid];
  const before = pids.map((pid) => cpuMs(pid));
  await sleep(seconds * 1000);
  const [own = NaN, postgres = NaN] = pids.map((pid, index) => (cpuMs(pid) - (before[index] ?? NaN)) / seconds / 10);
  return [
    { name: 'Idle CPU, node', value: own, unit: '% of a core' },
    { name: 'Idle CPU, PostgreSQL', value: postgres, unit: '% of a core' },
    { name: 'Idle CPU, both', value: own + postgres, unit: '% of a core', under: 1 },
  ];
}

/** The two take turns, so that whatever else the machine does falls on both. */
async function against(
  name: string,
  times: number,
  measure: (side: 'empty' | 'full') => Promise<number>,
): Promise<Finding[]> {
  const samples = { empty: [] as number[], full: [] as number[] };
  for (let index = 0; index < times; index++) {
    for (const side of ['empty', 'full'] as const) samples[side].push(await measure(side));
  }
  const [empty, full] = [median(samples.empty), median(samples.full)];
  return [
    { name: `${name}, empty database`, value: empty, unit: 'ms' },
    { name: `${name}, full database`, value: full, unit: 'ms' },
    { name: `${name}, difference`, value: (full / empty - 1) * 100, unit: '%', under: 20 },
  ];
}

export const parked: Section = async (bench, sizes) => {
  const full = await Lab.open(bench, 'filled', { inspect: true });
  const databaseBytes = (): Promise<number> =>
    count(full.database.client, 'SELECT pg_database_size(current_database()) AS count');
  await full.warmUp(sizes.warmUp);
  const v8 = await Debugger.attach(bench.scope, full.node.program);
  const [heapBefore, diskBefore] = [await v8.heapBytes(), await databaseBytes()];
  const longParked = await fill(full, sizes);
  const heapKb = ((await v8.heapBytes()) - heapBefore) / sizes.parked / 1000;
  const diskKb = ((await databaseBytes()) - diskBefore) / sizes.parked / 1000;
  v8.detach();
  const idle = await idleCpu(full, sizes.idleSeconds);

  const labs = { empty: await Lab.open(bench, 'empty'), full };
  const startUp = await against('Start-up', sizes.starts, (side) => labs[side].restart());
  // Both are now new processes, and get the same warm-up.
  for (const lab of Object.values(labs)) await lab.warmUp(sizes.warmUp);
  const runs = { empty: bench.mocks.newRuns(sizes.resumes), full: longParked };
  await labs.empty.parkForLong(runs.empty);
  const resumes = await against('Resume p50', sizes.resumes, (side) => {
    const run = runs[side].pop();
    if (!run) throw new Error('Too few runs were parked.');
    return resume(labs[side].driver, run);
  });

  printFindings(`${figure(sizes.parked)} parked runs`, [
    { name: 'Heap for each', value: heapKb, unit: 'KB', under: 0.1 },
    { name: 'Disk for each', value: diskKb, unit: 'KB' },
    ...idle,
    ...startUp,
    ...resumes,
  ]);
};
