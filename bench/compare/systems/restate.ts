import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { freePort } from '../../../server/free-port';
import { packageRoot } from '../../../server/package-root';
import { parseJson, send } from '../../harness/http';
import { Program } from '../../harness/program';
import { startPeer } from './peer';
import type { Rig, System } from './types';

const SERVER = join(
  packageRoot,
  `bench/node_modules/@restatedev/restate-server-linux-${process.arch}/bin/restate-server`,
);

/**
 * Restate suspends a run that has been idle this long. At zero it would also suspend, and replay, at every step.
 * The wait is taken off its time, and with it the work of suspending the last runs of a batch.
 */
const SUSPEND_AFTER_MS = 250;
const NEVER_MS = 3_600_000;

/** The journal of a parked run: its input, and a command and a result for each of two steps. */
const PARKED_ENTRIES = 5;

const countsSchema = z.object({ rows: z.tuple([z.object({ live: z.number(), parked: z.number() })]) });

function configuration(folder: string, ports: Record<'node' | 'admin' | 'ingress', number>): string {
  return `
base-dir = "${folder}"
bind-ip = "127.0.0.1"
bind-port = ${ports.node}
advertised-host = "127.0.0.1"
listen-mode = "tcp"
disable-telemetry = true
log-filter = "warn"

# The default of 24 leaves room to grow into a cluster. One puts more commands into each batch, and costs less CPU.
default-num-partitions = 1
# It need not keep a finished run's journal for a day, though the other systems keep theirs.
default-journal-retention = "0s"
disable-prometheus = true
rocksdb-perf-level = "disable"
# Being frozen between turns must not look like a failed node.
gossip-failure-threshold = 100000
gossip-loneliness-threshold = 100000

[worker.invoker]
inactivity-timeout = "${NEVER_MS}ms"

[worker.storage]
rocksdb-disable-statistics = true

# Its log is synced before a command counts, which is the default.
[log-server]
rocksdb-disable-wal-fsync = false
rocksdb-disable-statistics = true

[admin]
bind-port = ${ports.admin}

[ingress]
bind-port = ${ports.ingress}
`;
}

/** The driver talks to Restate's own ingress, with no service of ours in between. */
export async function startRestate(rig: Rig, parkedAs: 'suspended' | 'running'): Promise<System> {
  const folder = mkdtempSync(join(rig.scope.folder, 'restate-'));
  const ports = { node: await freePort(), admin: await freePort(), ingress: await freePort() };
  const [admin, ingress] = [`http://127.0.0.1:${ports.admin}`, `http://127.0.0.1:${ports.ingress}`];
  const file = join(folder, 'restate.toml');
  writeFileSync(file, configuration(folder, ports));
  const server = new Program(rig.scope, [SERVER, '--no-logo', '--config-file', file]);
  const { node, url } = await startPeer(rig, 'restate', { RESTATE_LOGGING: 'WARN' });

  async function countLive(): Promise<{ live: number; parked: number }> {
    // Without the join to the invoker's state, which costs more, a run that is in memory shows as `invoked`.
    const status = parkedAs === 'suspended' ? 'suspended' : 'invoked';
    const query = `
      SELECT count(*) AS live, count(*) FILTER (WHERE status = '${status}' AND journal_size >= ${PARKED_ENTRIES}) AS parked
      FROM sys_invocation_status WHERE status != 'completed'`;
    const reply = await send(admin, '/query', JSON.stringify({ query }), { accept: 'application/json' });
    return countsSchema.parse(parseJson(reply)).rows[0];
  }

  /** Off while runs resume: in a burst, one that is only waiting for the CPU would be suspended and replayed. */
  async function suspendIdleRuns(isOn: boolean): Promise<void> {
    const body = JSON.stringify({ inactivity_timeout: `${isOn ? SUSPEND_AFTER_MS : NEVER_MS}ms` });
    const headers = { 'content-type': 'application/json' };
    const response = await fetch(`${admin}/services/agent`, { method: 'PATCH', headers, body });
    const text = await response.text();
    if (!response.ok) throw new Error(`Restate refused its inactivity timeout: ${text}`);
  }

  await server.ready(() => send(admin, '/deployments', JSON.stringify({ uri: url })));
  await server.ready(countLive);
  return {
    node,
    store: { server },
    driven: {
      idleTimer: parkedAs === 'suspended' ? { ms: SUSPEND_AFTER_MS, enable: suspendIdleRuns } : undefined,
      start: ({ key, prompt }) => send(ingress, '/agent/run/send', JSON.stringify({ id: key, text: prompt })),
      complete: (run, index) =>
        send(ingress, `/restate/awakeables/${run.tokens[index]}/resolve`, run.completion(index)),
      // One batch is live at a time, and a run that has ended leaves no row.
      async count(stage, runs) {
        const { live, parked } = await countLive();
        return stage === 'parked' ? parked : runs.length - live;
      },
    },
  };
}
