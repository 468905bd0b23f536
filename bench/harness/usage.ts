import { readFileSync } from 'node:fs';

/** Linux reports CPU time in hundredths of a second, whatever its own tick. */
const TICK_MS = 10;

function readProc(path: string): string {
  try {
    return readFileSync(`/proc/${path}`, 'utf8');
  } catch {
    // It has just exited, and is now counted with its parent.
    return '';
  }
}

/** A process and all its descendants. */
export function familyOf(pid: number): number[] {
  const children = readProc(`${pid}/task/${pid}/children`).split(' ').filter(Boolean).map(Number);
  return [pid, ...children.flatMap(familyOf)];
}

export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** User and system time of a process, with all its threads and descendants, living or not. */
export function cpuMs(pid: number): number {
  const ticks = familyOf(pid).flatMap((member) => {
    const stat = readProc(`${member}/stat`);
    return stat.slice(stat.lastIndexOf(')')).split(' ').slice(12, 16).map(Number);
  });
  return sum(ticks) * TICK_MS;
}

export function ownCpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** `Pss` divides each shared page among its users, so it can be added up over PostgreSQL's processes. */
export function memoryMb(pid: number, kind: 'Rss' | 'Pss'): number {
  return Number(new RegExp(`^${kind}: +(\\d+)`, 'm').exec(readProc(`${pid}/smaps_rollup`))?.[1] ?? 0) / 1024;
}
