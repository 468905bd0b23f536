import type { Bench } from '../harness/bench';

export type Sizes = {
  warmUp: number;
  parked: number;
  idleSeconds: number;
  /** For each median: of quick things, of slow ones, and of starts. */
  resumes: number;
  samples: number;
  starts: number;
  subscribers: number;
};

/** Prints a table. It has the machine to itself. */
export type Section = (bench: Bench, sizes: Sizes) => Promise<void>;
