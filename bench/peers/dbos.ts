import { DBOS } from '@dbos-inc/dbos-sdk';
import pg from 'pg';
import { askModel, callApp, callIn, type Completion, POOL_SIZE, resultMessage, settings, userMessage } from './agent';
import { serveRoutes } from './routes';

const WAIT = {
  timeoutSeconds: 7 * 24 * 3600,
  // LISTEN/NOTIFY wakes a workflow. This is only its fallback, which by default has each one query every 10 s.
  pollingIntervalMs: 600_000,
};

async function runAgent(id: string, text: string): Promise<unknown> {
  const messages = [userMessage(text)];
  for (;;) {
    const reply = await DBOS.runStep(() => askModel(messages), { name: 'model' });
    const call = callIn(reply);
    if (!call) return reply;
    await DBOS.runStep(() => callApp(call, id), { name: 'tool' });
    const completion = await DBOS.recv<Completion>('outcome', WAIT);
    if (!completion) throw new Error('The operation has expired.');
    messages.push(reply, resultMessage(call, completion));
  }
}

const agent = DBOS.registerWorkflow(runAgent, { name: 'agent' });

DBOS.setConfig({
  name: 'bench',
  systemDatabaseUrl: settings.DATABASE_URL,
  // Larger than the default of 10, and it keeps its connections between turns.
  systemDatabasePool: new pg.Pool({ connectionString: settings.DATABASE_URL, max: POOL_SIZE, idleTimeoutMillis: 0 }),
  // By default only half of the pool may serve `recv`.
  systemDatabasePollingConcurrency: 0,
  useListenNotify: true,
  enableOTLP: false,
  tracingEnabled: false,
  logLevel: 'warn',
});
await DBOS.launch();

await serveRoutes({
  // Started directly: a queue would add its polling interval.
  start: ({ id, text }) => DBOS.startWorkflow(agent, { workflowID: id })(id, text),
  complete: (id, completion) => DBOS.send(id, completion, 'outcome'),
});
