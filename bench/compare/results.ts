import { median } from '../harness/statistics';
import type { SystemName } from './systems/types';
import type { Figures } from './turn';

/** Each system's figures, round by round. */
export type Results = Map<SystemName, Figures[]>;
export type Spread = { median: number; min: number; max: number };

export const HEADLINES = [
  { key: 'resumeP50Ms', title: 'Resume p50', unit: 'ms', better: 'lower' },
  { key: 'resumeP99Ms', title: 'Resume p99', unit: 'ms', better: 'lower' },
  { key: 'drainPerSecond', title: 'Drain', unit: 'runs/s', better: 'higher' },
  { key: 'cyclesPerSecond', title: 'Cycles', unit: 'runs/s', better: 'higher' },
] as const;

export type Headline = (typeof HEADLINES)[number];

export function spreadOf(rounds: Figures[], key: keyof Figures): Spread {
  const values = rounds.map((figures) => figures[key]);
  return { median: median(values), min: Math.min(...values), max: Math.max(...values) };
}
