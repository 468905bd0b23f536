import { Command } from 'commander';
import { type Bench, withBench } from './harness/bench';
import { listOf } from './harness/options';
import { figure } from './harness/statistics';
import { printTable } from './harness/table';
import { type Effort, timeCase, type Timing } from './width/case';
import { KINDS, uncovered } from './width/kinds';
import { LARGE, SMALL } from './width/sizes';
import { World } from './width/world';

const NAMES = Object.keys(KINDS) as (keyof typeof KINDS)[];
const FULL: Effort = { minSamples: 3, budgetMs: 300 };
const QUICK: Effort = { minSamples: 1, budgetMs: 0 };

const command = new Command('npm run bench:width --')
  .description('Time every route, procedure, page and command, on small and large inputs.')
  .option('--only <a,b>', `time only these of ${NAMES.join(', ')}`, listOf(NAMES))
  .option('--match <text>', 'time only the cases with this in their name')
  .option('--quick', 'one sample after the first call')
  .parse();
const { only = NAMES, match = '', quick } = command.opts<{ only?: typeof NAMES; match?: string; quick?: true }>();

const missing = (await Promise.all(only.map((kind) => uncovered(KINDS[kind])))).flat();
if (missing.length > 0) command.error(`error: bench/width has no case for ${missing.join(', ')}.`);

const cases = only
  .flatMap((kind) => Object.entries(KINDS[kind].cases).map(([name, prepare]) => ({ kind, name, prepare })))
  .filter(({ name }) => name.includes(match));
if (cases.length === 0) command.error(`error: no case has "${match}" in its name.`);

async function timeAll(bench: Bench): Promise<void> {
  console.error('Filling a small and a large Fermata…');
  const { mocks } = bench;
  const worlds = {
    small: await mocks.watch(World.create(bench, 'small', SMALL)),
    large: await mocks.watch(World.create(bench, 'large', LARGE)),
  };
  const rows: { kind: string; name: string; small: Timing; large: Timing }[] = [];
  for (const { kind, name, prepare } of cases) {
    if (kind !== rows.at(-1)?.kind) console.error(`Timing each ${kind} case…`);
    const time = (world: World): Promise<Timing> =>
      mocks.watch(timeCase(prepare, world, quick ? QUICK : FULL)).catch((cause: unknown) => {
        throw new Error(`${name} failed.`, { cause });
      });
    rows.push({ kind, name, small: await time(worlds.small), large: await time(worlds.large) });
  }

  const worst = ({ small, large }: (typeof rows)[number]): number => Math.max(small.medianMs, large.medianMs);
  printTable(
    ['Kind', 'Case', 'Small, ms', 'Large, ms', 'Slower first call, ms'],
    rows
      .sort((left, right) => worst(right) - worst(left))
      .map(({ kind, name, small, large }) => [
        kind,
        name,
        ...[small.medianMs, large.medianMs, Math.max(small.firstMs, large.firstMs)].map(figure),
      ]),
    2,
  );
}

await withBench(0, timeAll);
