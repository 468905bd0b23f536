import { figure } from '../harness/statistics';
import { printTable, verdict } from '../harness/table';
import { sum } from '../harness/usage';
import { type Headline, HEADLINES, type Results, spreadOf } from './results';
import { LABELS, type SystemName } from './systems/types';
import type { Figures } from './turn';

/** How many times better than each peer Fermata aims to be. */
const TARGETS: Partial<Record<SystemName, Record<Headline['key'], number>>> = {
  restate: { resumeP50Ms: 2, resumeP99Ms: 1, drainPerSecond: 2, cyclesPerSecond: 2 },
  dbos: { resumeP50Ms: 2, resumeP99Ms: 1, drainPerSecond: 5, cyclesPerSecond: 5 },
  langgraph: { resumeP50Ms: 2, resumeP99Ms: 1, drainPerSecond: 5, cyclesPerSecond: 5 },
};

function printFigures(results: Results): void {
  const cell = (rounds: Figures[], { key }: Headline): string => {
    const { median, min, max } = spreadOf(rounds, key);
    return rounds.length > 1 ? `${figure(median)} (${figure(min)}–${figure(max)})` : figure(median);
  };
  printTable(
    ['Median (range) of the rounds', ...HEADLINES.map(({ title, unit }) => `${title}, ${unit}`)],
    [...results].map(([name, rounds]) => [LABELS[name], ...HEADLINES.map((headline) => cell(rounds, headline))]),
  );
}

function printCpu(results: Results): void {
  const rows = [...results].map(([name, rounds]) => {
    const shares = (['nodeCpuMs', 'storeCpuMs', 'driverCpuMs'] as const).map((key) => spreadOf(rounds, key).median);
    return [LABELS[name], ...[...shares, sum(shares)].map((ms) => ms.toFixed(2))];
  });
  printTable(
    ['CPU per cycle, ms', 'Its Node process', 'PostgreSQL or Restate server', 'Driver and mocks', 'All'],
    rows,
  );
}

function printRatios(results: Results, fermata: Figures[]): void {
  const cell = (name: SystemName, rounds: Figures[], { key, better }: Headline): string => {
    const [ours, theirs] = [spreadOf(fermata, key).median, spreadOf(rounds, key).median];
    const ratio = better === 'higher' ? ours / theirs : theirs / ours;
    const target = TARGETS[name]?.[key];
    return `${ratio.toFixed(2)}×${target ? ` (${target}× ${verdict(ratio >= target)})` : ''}`;
  };
  const rows = [...results]
    .filter(([name]) => name !== 'fermata')
    .map(([name, rounds]) => [LABELS[name], ...HEADLINES.map((headline) => cell(name, rounds, headline))]);
  printTable(['Fermata’s speed over (target)', ...HEADLINES.map(({ title }) => title)], rows);
}

export function printReport(results: Results): void {
  printFigures(results);
  printCpu(results);
  const fermata = results.get('fermata');
  if (fermata && results.size > 1) printRatios(results, fermata);
}

export function toJson(results: Results): string {
  const medians = (rounds: Figures[]): object =>
    Object.fromEntries(HEADLINES.map(({ key }) => [key, Number(spreadOf(rounds, key).median.toFixed(2))]));
  return JSON.stringify(Object.fromEntries([...results].map(([name, rounds]) => [name, medians(rounds)])));
}
