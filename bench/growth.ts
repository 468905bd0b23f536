import { Command } from 'commander';
import { parked } from './growth/parked';
import { history, results, siblings, tools } from './growth/scaling';
import { start } from './growth/start';
import { subscribers } from './growth/subscribers';
import type { Sizes } from './growth/types';
import { withBench } from './harness/bench';
import { listOf, wholeNumber } from './harness/options';

const SECTIONS = { start, history, siblings, results, tools, subscribers, parked };
const NAMES = Object.keys(SECTIONS) as (keyof typeof SECTIONS)[];

const FULL: Sizes = {
  warmUp: 1000,
  parked: 100_000,
  idleSeconds: 10,
  resumes: 300,
  samples: 21,
  starts: 3,
  subscribers: 2000,
};
const QUICK: Sizes = {
  warmUp: 200,
  parked: 2000,
  idleSeconds: 2,
  resumes: 50,
  samples: 5,
  starts: 1,
  subscribers: 200,
};

const options = new Command('npm run bench:growth --')
  .description('Measure how Fermata’s costs grow.')
  .option('--only <a,b>', `run only these of ${NAMES.join(', ')}`, listOf(NAMES))
  .option('--quick', 'few runs and samples, to see that it works')
  .option('--parked <n>', 'how many runs to park (default: 100000)', wholeNumber(1000, 1_000_000))
  .option('--db-delay-ms <ms>', 'add this to each round trip to PostgreSQL', wholeNumber(0, 100))
  .parse()
  .opts<{ only?: typeof NAMES; quick?: true; parked?: number; dbDelayMs?: number }>();

const sizes = options.quick ? QUICK : FULL;
for (const name of options.only ?? NAMES) {
  await withBench(options.dbDelayMs, (bench) =>
    bench.mocks.watch(SECTIONS[name](bench, { ...sizes, parked: options.parked ?? sizes.parked })),
  );
}
