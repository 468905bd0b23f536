import { setTimeout as sleep } from 'node:timers/promises';
import { createApp, OperationEndedError, progressCard, type ProgressCard, UnavailableError } from 'fermata-sdk';
import { fileStore } from 'fermata-sdk/file-store';
import { z } from 'zod';
import { type Example, KEEP_MS } from '../common/example';

const reportSchema = z.object({ title: z.string() });

const SAMPLE_ROWS = { Africa: 310, Americas: 1240, Asia: 1875, Europe: 990, Oceania: 185 };
const REGIONS = Object.entries(SAMPLE_ROWS);
const STEP_MS = 1000;

type Job = { operationId: string; title: string; regionsRead: number; rows: number };

const cardOf = ({ title, regionsRead }: Job): ProgressCard =>
  progressCard({
    title,
    description: `${regionsRead} of ${REGIONS.length} regions read`,
    percent: (100 * regionsRead) / REGIONS.length,
    cancel: { path: '/actions/cancel' },
  });

/** A background job reports its progress and then settles the operation. After a restart it goes on where it was. */
export const report: Example = ({ coreUrl, dataDir }) => {
  const app = createApp({ appId: 'report', coreUrl, store: fileStore(`${dataDir}/handles`) });
  const jobs = fileStore<Job>(`${dataDir}/jobs`);

  /** Does one step of a job, and says whether there is more to do. */
  async function advance(operationId: string): Promise<boolean> {
    const job = await jobs.get(operationId);
    const operation = await app.operation(operationId);
    if (!job || !operation) return false;
    const [, rowsInRegion] = REGIONS[job.regionsRead] ?? [];
    if (rowsInRegion === undefined) {
      const { title, rows } = job;
      await operation.complete({ title, rows, summary: `${title} is ready, built from ${rows} sample rows.` });
      return false;
    }
    await sleep(STEP_MS);
    const next = { ...job, regionsRead: job.regionsRead + 1, rows: job.rows + rowsInRegion };
    await operation.progress({ data: cardOf(next) });
    await jobs.set(operationId, next, KEEP_MS);
    return true;
  }

  async function work(operationId: string): Promise<void> {
    for (let more = true; more;) {
      more = await advance(operationId).catch((error: unknown) => {
        // The SDK gives up after some seconds; a job can afford to outwait Core's restart.
        if (error instanceof UnavailableError) return sleep(1000 * (error.retryAfterSeconds ?? 1), true);
        if (error instanceof OperationEndedError) return false;
        throw error;
      });
    }
    await jobs.delete(operationId);
  }

  app.tool('build-report', async (call) => {
    const job = { ...reportSchema.parse(call.input), operationId: call.operationId, regionsRead: 0, rows: 0 };
    const reply = await call.defer({ data: cardOf(job) });
    await jobs.set(job.operationId, job, KEEP_MS);
    work(job.operationId).catch(console.error);
    return reply;
  });

  app.action('/actions/cancel', (operation) =>
    operation.fail({ code: 'cancelled_by_user', message: 'The user cancelled the report.' }),
  );
  app.onEnded(({ operationId }) => jobs.delete(operationId));

  jobs
    .values()
    .then((unfinished) => unfinished.forEach(({ operationId }) => void work(operationId).catch(console.error)))
    .catch(console.error);
  return app;
};
