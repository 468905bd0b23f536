import { inParallel, settle } from '../harness/drive';
import { Lab } from '../harness/lab';
import { manifestOf } from '../harness/manifest';
import type { Run, RunShape } from '../harness/run';
import { figure, median } from '../harness/statistics';
import { printTable, verdict } from '../harness/table';
import type { Section } from './types';

/** Each size is ten times the one before. */
const STEP = 10;
/** Runs at each size that are not counted. */
const REHEARSALS = 2;

type Times = { startMs: number; resumeMs: number };

/** Gets the lab ready for runs of one size, and resolves to their shapes. */
type Prepare = (lab: Lab, size: number, runs: number) => Promise<RunShape[]>;

async function timeRun({ driver }: Lab, run: Run): Promise<Times> {
  const startedAt = performance.now();
  const [deferredAt] = await Promise.all([run.deferred.reached, driver.start(run)]);
  await settle(driver, 'parked', [run]);
  const completedAt = performance.now();
  await inParallel([...run.tokens.keys()], (index) => driver.complete(run, index));
  const resumedAt = await run.resumed.reached;
  await settle(driver, 'ended', [run]);
  return { startMs: deferredAt - startedAt, resumeMs: resumedAt - completedAt };
}

function scaling(title: string, sizes: number[], prepare: Prepare): Section {
  return async (bench, { warmUp, samples }) => {
    const lab = await Lab.open(bench, 'scaling');
    await lab.warmUp(warmUp);
    const rows: string[][] = [];
    let previous: Times | undefined;
    for (const size of sizes) {
      const all: Times[] = [];
      for (const shape of await prepare(lab, size, REHEARSALS + samples)) {
        all.push(await timeRun(lab, bench.mocks.newRun(shape)));
      }
      const middle = (key: keyof Times): number => median(all.slice(REHEARSALS).map((times) => times[key]));
      const times = { startMs: middle('startMs'), resumeMs: middle('resumeMs') };
      const cells = (key: keyof Times): string[] => {
        const growth = previous && times[key] / previous[key];
        return [figure(times[key]), growth ? `${growth.toFixed(1)}×: ${verdict(growth <= STEP)}` : ''];
      };
      rows.push([figure(size), ...cells('startMs'), ...cells('resumeMs')]);
      previous = times;
    }
    const growth = `Growth, at most ${STEP}×`;
    printTable([title, 'Message to app, ms', growth, 'Completions to model, ms', growth], rows);
  };
}

function repeat(count: number, shape: RunShape): RunShape[] {
  return Array.from({ length: count }, () => shape);
}

export const history = scaling('Messages of history', [20, 200, 2000], async (lab, messages, runs) => {
  // A timed run adds three messages, so a conversation is used only until it has grown by a tenth.
  const uses = Math.ceil(messages / 30);
  const shapes: RunShape[] = [];
  while (shapes.length < runs) shapes.push(...repeat(uses, { conversationId: await lab.converse(messages) }));
  return shapes.slice(0, runs);
});

export const siblings = scaling('Calls in one step', [1, 10, 100], (_lab, calls, runs) =>
  Promise.resolve(repeat(runs, { calls })),
);

export const results = scaling('Result, KB', [10, 100, 1000], (_lab, kb, runs) =>
  Promise.resolve(repeat(runs, { resultBytes: kb * 1000 })),
);

export const tools = scaling('Installed tools', [1, 10, 100], async ({ node, bench }, count, runs) => {
  await node.admin.apps.install.mutate({ manifest: manifestOf(bench.mocks.appUrl, { tools: count }) });
  return repeat(runs, {});
});
