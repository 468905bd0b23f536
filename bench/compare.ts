import { Command } from 'commander';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { plot } from './compare/plot';
import { hasOnlyLoopback, installPeers, rerunIsolated } from './compare/prepare';
import { printReport, toJson } from './compare/report';
import type { Results } from './compare/results';
import { SYSTEMS } from './compare/systems';
import { type Rig, type System, SYSTEM_NAMES, type SystemName } from './compare/systems/types';
import { cycle, inTurn, measure, type Sizes } from './compare/turn';
import { type Bench, withBench } from './harness/bench';
import { describeMachine } from './harness/machine';
import { listOf, wholeNumber } from './harness/options';
import { figure } from './harness/statistics';

const FULL: Sizes = { warmUp: 1000, rewarm: 96, resume: 200, drain: 1000, cycles: 1000 };
const QUICK: Sizes = { warmUp: 200, rewarm: 32, resume: 50, drain: 200, cycles: 200 };
/** A fast system needs more runs than a slow one before V8 has compiled its hot paths, and can afford them. */
const WARM_UP_MS = 5000;
const PROFILE_FILE = 'bench/dist/fermata.cpuprofile';

type Options = {
  json?: true;
  only?: SystemName[];
  rounds?: number;
  quick?: true;
  dbDelayMs?: number;
  profile?: string | true;
  plot?: string;
};

const command = new Command('npm run bench --')
  .description('Measure Fermata beside Restate, DBOS, LangGraph and the floor.')
  .option('--json', 'print the medians as JSON on the last line')
  .option('--only <a,b>', `measure only these of ${SYSTEM_NAMES.join(', ')}`, listOf(SYSTEM_NAMES))
  .option('--rounds <n>', 'how many turns each system gets (default: 3)', wholeNumber(1, 100))
  .option('--quick', 'one small round, to see that it works')
  .option('--db-delay-ms <ms>', 'add this to each round trip to PostgreSQL', wholeNumber(0, 100))
  .option('--profile [file]', `afterwards, profile Fermata's cycles (default: ${PROFILE_FILE})`)
  .option('--plot <file.svg>', 'draw the results')
  .parse();
const options = command.opts<Options>();
const { only: names = SYSTEM_NAMES, rounds = options.quick ? 1 : 3 } = options;
const sizes = options.quick ? QUICK : FULL;

async function save(file: string, text: string): Promise<void> {
  await mkdir(dirname(file), { recursive: true });
  await writeFile(file, text);
  console.error(`Wrote ${file}`);
}

async function warmUp(rig: Rig, system: System): Promise<void> {
  const until = performance.now() + (options.quick ? 0 : WARM_UP_MS);
  do await cycle(rig, system, sizes.warmUp);
  while (performance.now() < until);
}

async function compare(bench: Bench): Promise<void> {
  const { postgres } = bench;
  const rig: Rig = { ...bench, profile: Boolean(options.profile) };
  const entrants: { name: SystemName; system: System }[] = [];
  for (const name of names) {
    console.error(`Warming up ${name}…`);
    const system = await SYSTEMS[name](rig);
    await inTurn(rig, system, () => warmUp(rig, system));
    entrants.push({ name, system });
  }

  const results: Results = new Map(names.map((name) => [name, []]));
  for (let round = 0; round < rounds; round++) {
    // Each round begins with another system.
    const first = Math.floor((round * entrants.length) / rounds);
    for (const { name, system } of [...entrants.slice(first), ...entrants.slice(0, first)]) {
      const figures = await inTurn(rig, system, () => measure(rig, system, sizes));
      console.error(`Round ${round + 1} of ${rounds}: ${name}, ${figure(figures.cyclesPerSecond)} cycles/s`);
      results.get(name)?.push(figures);
    }
  }

  for (const { system } of entrants) {
    const { debugger: v8 } = system;
    if (!v8) continue;
    const profile = await inTurn(rig, system, () => v8.profile(() => warmUp(rig, system)));
    await save(typeof options.profile === 'string' ? options.profile : PROFILE_FILE, profile);
  }
  const caption = describeMachine(postgres) + (options.dbDelayMs ? ` Delayed by ${options.dbDelayMs} ms.` : '');
  if (options.plot) await save(options.plot, plot(results, caption));
  console.log(`\n${describeMachine(postgres)} A round trip to it takes ${figure(postgres.roundTripMs)} ms.`);
  printReport(results);
  if (options.json) console.log(`\n${toJson(results)}`);
}

if (options.profile && !names.includes('fermata')) command.error('error: --profile needs fermata among the systems.');
if (names.some((name) => name !== 'fermata' && name !== 'floor')) installPeers();
if (hasOnlyLoopback()) await withBench(options.dbDelayMs, compare);
else process.exitCode = await rerunIsolated();
