import { homedir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { packageRoot } from '../../server/package-root';
import { startFermata } from '../harness/fermata';
import { send } from '../harness/http';
import { median, timed } from '../harness/statistics';
import { familyOf, memoryMb, sum } from '../harness/usage';
import { type Finding, printFindings } from './findings';
import type { Section } from './types';

const NPM_START = ['npm', '--prefix', packageRoot, '--no-update-notifier', 'start'];

function memory(pid: number, when: string): Finding[] {
  const shares = familyOf(pid).map((member) => memoryMb(member, 'Pss'));
  return [
    { name: `Idle node ${when} (RSS)`, value: memoryMb(pid, 'Rss'), unit: 'MB', under: 300 },
    { name: '… with PostgreSQL and the examples (PSS)', value: sum(shares), unit: 'MB' },
  ];
}

/** With every setting at its default: the embedded database, the demo model and the examples. */
export const start: Section = async ({ scope, mocks }, { starts, idleSeconds }) => {
  const settings = { FERMATA_DATA_DIR: join(scope.folder, 'data'), HOME: homedir() };
  async function startUpMs(times: number, command?: string[]): Promise<number> {
    const samples: number[] = [];
    while (samples.length < times) {
      const node = await startFermata(scope, settings, { command });
      samples.push(node.startUpMs);
      mocks.noteProgress();
      await node.program.stop('SIGTERM');
    }
    return median(samples);
  }
  const findings: Finding[] = [
    { name: 'First start of `fermata`', value: await startUpMs(1), unit: 'ms' },
    { name: 'Second start of `fermata`', value: await startUpMs(starts), unit: 'ms' },
    { name: 'Second `npm start`', value: await startUpMs(starts, NPM_START), unit: 'ms', under: 3000 },
  ];

  const { url, program } = await startFermata(scope, settings);
  await sleep(idleSeconds * 500);
  findings.push(...memory(program.pid, 'before any page'));
  findings.push({ name: 'First page', value: await timed(() => send(url, '/sign-in')), unit: 'ms' });
  await sleep(idleSeconds * 500);
  findings.push(...memory(program.pid, 'after a page'));
  printFindings('Starting and idling', findings);
};
