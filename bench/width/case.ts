import { median, timed } from '../harness/statistics';
import type { World } from './world';

const MAX_SAMPLES = 25;

export type Action = () => Promise<unknown>;

/** Gets ready, off the clock, and gives what is to be timed once. */
export type Case = (world: World) => Action | Promise<Action>;

/** A key is the thing that it covers, and then any variant in brackets. */
export type Cases = Record<string, Case>;

/** For each case at each size. */
export type Effort = { minSamples: number; budgetMs: number };

export type Timing = { firstMs: number; medianMs: number };

/** The first call is reported apart, since it may load code or fill a cache. */
export async function timeCase(prepare: Case, world: World, { minSamples, budgetMs }: Effort): Promise<Timing> {
  async function sample(): Promise<number> {
    const ms = await timed(await prepare(world));
    await world.tidy();
    return ms;
  }
  const firstMs = await sample();
  const samples: number[] = [];
  const until = performance.now() + budgetMs;
  while (samples.length < minSamples || (samples.length < MAX_SAMPLES && performance.now() < until)) {
    samples.push(await sample());
  }
  return { firstMs, medianMs: median(samples) };
}
