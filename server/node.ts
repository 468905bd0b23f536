import { randomUUID } from 'node:crypto';
import type { Logger } from 'pino';
import { createCatalog } from './apps/catalog';
import { createAppClient } from './apps/client';
import { createAuth } from './auth';
import type { Config } from './config';
import { connectDatabase } from './db/connect';
import { Hub } from './events/hub';
import { Relay } from './events/relay';
import { listen, type Pages } from './http';
import { startTallying } from './inspector/tally';
import { startHeartbeat } from './jobs/heartbeat';
import { startNoticeWorker } from './jobs/notices';
import { startSweep } from './jobs/sweep';
import { createTurns } from './large-bodies';
import { createMetrics } from './metrics';
import { createModel } from './model';
import { createTransition } from './operations/transition';
import { Drafts } from './runs/drafts';
import { Runner } from './runs/runner';
import type { Services } from './services';
import { Tokens } from './tokens/tokens';

/** Together they stay under the 30 s that an orchestrator usually allows. */
const STEP_GRACE_MS = 3000;
const CALL_GRACE_MS = 20_000;

export type NodeOptions = {
  config: Config;
  secret: string;
  databaseUrl: string;
  log: Logger;
  /** No other node can be using the database, so any that it still lists has crashed. */
  soleNode: boolean;
  pages?: Pages;
};

export type FermataNode = { services: Services; close(): Promise<void> };

/** Builds each part of a node once, and serves. */
export async function startNode({
  config,
  secret,
  databaseUrl,
  log,
  soleNode,
  pages,
}: NodeOptions): Promise<FermataNode> {
  const node = randomUUID();
  const model = await createModel(config.model, log);
  const db = await connectDatabase(databaseUrl, log);
  if (soleNode) await db.prisma.node.deleteMany();

  const relay = new Relay(db, log, node);
  const hub = new Hub((hint) => relay.send(hint));
  const tokens = new Tokens(secret, await db.prisma.deployment.findFirstOrThrow());
  const services: Services = {
    config,
    log,
    db,
    hub,
    tokens,
    model,
    metrics: createMetrics(db),
    auth: await createAuth({ config, secret, db, hub, log }),
    catalog: createCatalog(db),
    appClient: createAppClient(tokens),
    drafts: new Drafts(db),
    inTurn: createTurns(),
    transition: createTransition(db, hub, node, (lease) => runner.start(lease)),
  };
  const runner = new Runner(services);

  relay.listen((hint) => hub.deliver(hint));
  const notices = startNoticeWorker(services);
  const heartbeat = await startHeartbeat(services, runner, { node, workerId: notices.id });
  const tallying = startTallying(services);

  async function leave(): Promise<void> {
    await Promise.all([notices.stop(), tallying.stop()]);
    await Promise.all([heartbeat.leave(), relay.close(), services.appClient.close()]);
    await db.close();
  }

  const http = await listen(services, pages).catch(async (error: unknown) => {
    await leave();
    throw error;
  });
  const sweep = startSweep(services);

  return {
    services,
    // It serves to the last, since an app with a call in flight may need to exchange its token here.
    async close() {
      http.drain();
      await sweep.stop();
      await runner.stopSteps(STEP_GRACE_MS);
      await heartbeat.handOver();
      await runner.stopCalls(CALL_GRACE_MS);
      await http.close();
      await leave();
    },
  };
}
