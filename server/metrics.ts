import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';
import type { Database } from './db/connect';

export type Metrics = {
  registry: Registry;
  appRequests: Counter<'action' | 'code'>;
  toolCalls: Counter<'answer'>;
  modelSteps: Histogram<'ending'>;
  queuedSteps: Gauge;
  recoveredRuns: Counter;
  notices: Counter<'code'>;
};

export function createMetrics(db: Database): Metrics {
  const registry = new Registry();
  const registers = [registry];
  // The default precision wakes an idle node a hundred times a second.
  collectDefaultMetrics({ register: registry, eventLoopMonitoringPrecision: 250 });
  registry.registerMetric(
    new Gauge({
      name: 'fermata_pending_operations',
      help: 'Operations that are pending, on all nodes.',
      registers: [],
      async collect(): Promise<void> {
        this.set(await db.prisma.toolCall.count({ where: { status: 'pending' } }));
      },
    }),
  );
  return {
    registry,
    appRequests: new Counter({
      name: 'fermata_app_requests_total',
      help: 'Requests to /v1, by action and by error code or "ok".',
      labelNames: ['action', 'code'],
      registers,
    }),
    toolCalls: new Counter({
      name: 'fermata_tool_calls_total',
      help: 'Tool calls sent to apps, by how they were answered.',
      labelNames: ['answer'],
      registers,
    }),
    modelSteps: new Histogram({
      name: 'fermata_model_step_seconds',
      help: 'Model steps, with their retries, by how they ended.',
      labelNames: ['ending'],
      buckets: [0.1, 0.5, 1, 2, 5, 10, 30, 60, 180],
      registers,
    }),
    queuedSteps: new Gauge({
      name: 'fermata_queued_steps',
      help: 'Model steps that are waiting for a free slot on this node.',
      registers,
    }),
    recoveredRuns: new Counter({
      name: 'fermata_recovered_runs_total',
      help: 'Runs that this node took over after a crash, a freeze or a shutdown.',
      registers,
    }),
    notices: new Counter({
      name: 'fermata_notice_attempts_total',
      help: 'Attempts to deliver app-operation.ended, by error code or "ok".',
      labelNames: ['code'],
      registers,
    }),
  };
}
