import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

function processTable() {
  const rows = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,stat='], { encoding: 'utf8' }).trim().split('\n');
  return rows.map((row) => row.trim().split(/\s+/)).filter(([, , state]) => !state?.startsWith('Z'));
}

/** A zombie does not count: in a container, nothing may be there to collect it. */
export function stillRunning(pids: number[]) {
  return processTable()
    .map(([pid]) => Number(pid))
    .filter((pid) => pids.includes(pid));
}

export function descendantsOf(root: number, table = processTable()): number[] {
  const children = table.filter(([, parent]) => Number(parent) === root).map(([pid]) => Number(pid));
  return children.flatMap((child) => [child, ...descendantsOf(child, table)]);
}

export function postmasterOf(dataDir: string) {
  return Number.parseInt(readFileSync(join(dataDir, 'postgres/postmaster.pid'), 'utf8'));
}
