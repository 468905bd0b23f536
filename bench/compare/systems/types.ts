import type { Debugger } from '../../harness/debugger';
import type { Driven } from '../../harness/drive';
import type { Bench } from '../../harness/bench';
import type { Database } from '../../harness/postgres';
import type { Program } from '../../harness/program';

export const LABELS = {
  fermata: 'Fermata',
  restate: 'Restate, suspended',
  'restate-hot': 'Restate, in memory',
  dbos: 'DBOS',
  langgraph: 'LangGraph',
  floor: 'Floor',
};

export type SystemName = keyof typeof LABELS;
export const SYSTEM_NAMES = Object.keys(LABELS) as SystemName[];

export type Rig = Bench & { profile: boolean };

export type System = {
  driven: Driven;
  /** The Node process that runs the agent. */
  node: Program;
  /** Where its runs are kept: a database on the shared PostgreSQL, or a server of its own. */
  store: { database: Database } | { server: Program };
  debugger?: Debugger;
};
