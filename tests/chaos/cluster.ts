import { setTimeout as sleep } from 'node:timers/promises';
import { startOwnDatabase } from '../resilience/support/own-database';
import { type Settings, startNodeProcess } from '../support/nodes';
import { gate } from '../support/until';
import type { Fault } from './plan';

/** Past the heartbeat's lapse and the sweep after it, with time for the other node to move the runs on. */
const FREEZE_MS = 12_000;

export type Cluster = Awaited<ReturnType<typeof startCluster>>;

/** Two node processes on a PostgreSQL server of their own, and the ways to hurt them. */
export async function startCluster(shared: Settings) {
  const database = await startOwnDatabase();
  const settings = { ...shared, DATABASE_URL: database.url };
  const crashed = new AbortController();
  const doomed = new WeakSet<object>();
  let thawed = Promise.resolve();

  async function launch(more: Settings = {}) {
    const node = await startNodeProcess({ ...settings, ...more });
    void node.exited.then(async ([code, signal]) => {
      if (doomed.has(node)) return;
      // Its last output can arrive after its exit.
      await sleep(200);
      crashed.abort(new Error(`A node ended by itself (${signal ?? code}): ${node.logs.join('').slice(-4000)}`));
    });
    return node;
  }
  const nodes = await Promise.all([launch(), launch()]);
  const errors: string[] = [];

  async function end(index: number, signal: NodeJS.Signals) {
    const node = nodes[index]!;
    doomed.add(node);
    node.signal(signal);
    await node.exited;
    const lines = node.logs.join('').split('\n');
    errors.push(...lines.filter((line) => line.includes('"level":"error"')));
  }

  async function restart(index: number, signal: NodeJS.Signals) {
    await end(index, signal);
    nodes[index] = await launch({ PORT: nodes[index]!.port });
  }

  async function freeze(index: number) {
    const thaw = gate();
    thawed = thaw.passed;
    nodes[index]!.signal('SIGSTOP');
    await sleep(FREEZE_MS);
    nodes[index]!.signal('SIGCONT');
    await sleep(1000);
    thaw.open();
  }

  async function outage(how: 'clean' | 'immediate', outageMs: number) {
    await database.stop(how);
    await sleep(outageMs);
    await database.start();
  }

  return {
    urls: nodes.map(({ url }) => url),
    /** Aborts if a node ends without being told to. */
    crashed: crashed.signal,
    /** What the nodes logged as errors. Complete once they are closed. */
    errors,
    /** Resolves once no node is frozen, and the last that was has had a moment to write. */
    thawed: () => thawed,
    inflict({ kind, node, outageMs }: Fault): Promise<unknown> {
      switch (kind) {
        case 'freeze':
          return freeze(node);
        case 'kill -9':
          return restart(node, 'SIGKILL');
        case 'kill -9 of both':
          return Promise.all([restart(0, 'SIGKILL'), restart(1, 'SIGKILL')]);
        case 'SIGTERM':
          return restart(node, 'SIGTERM');
        case 'database restart':
          return outage('clean', outageMs);
        case 'database crash':
          return outage('immediate', outageMs);
      }
    },
    async close() {
      await Promise.all([end(0, 'SIGKILL'), end(1, 'SIGKILL')]);
      await database.close();
    },
  };
}
