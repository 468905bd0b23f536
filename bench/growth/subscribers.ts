import { randomUUID } from 'node:crypto';
import { inParallel } from '../harness/drive';
import { Lab } from '../harness/lab';
import type { Run } from '../harness/run';
import { figure, quantile } from '../harness/statistics';
import { overSse, overWebSocket, type Transport } from '../harness/subscribe';
import { printTable, verdict } from '../harness/table';
import type { Section } from './types';

const TARGET_MS = 100;
const UPDATES_OF_ONE = 10;
const REHEARSALS = 200;
const FEEDS = [
  { path: 'conversations.events', name: 'WebSocket', transport: overWebSocket },
  { path: 'composer.pendingToolResults', name: 'SSE', transport: overSse },
];

/** The subscribers of one conversation. */
class Audience {
  readonly #closers: (() => void)[] = [];
  #onText?: (text: string) => void;

  constructor(
    private readonly lab: Lab,
    private readonly run: Run,
  ) {}

  /** Resolves once the new subscriber has the pending call. */
  join(transport: Transport, path: string): Promise<void> {
    const { url, key } = this.lab.driver;
    return new Promise((joined) => {
      const close = transport({ url, key, path, input: { conversationId: this.run.conversationId } }, (text) => {
        if (this.#onText) this.#onText(text);
        else if (text.includes(this.run.operationId(0))) joined();
      });
      this.#closers.push(close);
    });
  }

  /**
   * Reports progress, and resolves to how long each subscriber took to hear of it. The clock starts when the request is
   * sent, which is before its commit.
   */
  async update(): Promise<number[]> {
    const mark = randomUUID();
    const delays: number[] = [];
    const sentAt = performance.now();
    const heard = new Promise<void>((resolve) => {
      this.#onText = (text) => {
        if (text.includes(mark) && delays.push(performance.now() - sentAt) === this.#closers.length) resolve();
      };
    });
    await Promise.all([heard, this.lab.driver.askAbout(this.run, 0, '/progress', JSON.stringify({ data: { mark } }))]);
    this.lab.bench.mocks.noteProgress();
    return delays;
  }

  leave(): void {
    for (const close of this.#closers) close();
  }
}

async function delaysFor(lab: Lab, runs: Run[], each: number, transport: Transport, path: string): Promise<number[]> {
  const audiences = runs.map((run) => new Audience(lab, run));
  const seats = audiences.flatMap((audience) => Array.from({ length: each }, () => audience));
  await inParallel(seats, (audience) => audience.join(transport, path));
  await inParallel(audiences.slice(0, REHEARSALS), (audience) => audience.update());
  const delays: number[] = [];
  await inParallel(audiences, async (audience) => {
    for (let left = each > 1 ? UPDATES_OF_ONE : 1; left > 0; left--) delays.push(...(await audience.update()));
  });
  for (const audience of audiences) audience.leave();
  return delays;
}

export const subscribers: Section = async (bench, sizes) => {
  const lab = await Lab.open(bench, 'subscribers');
  await lab.warmUp(sizes.warmUp);
  const runs = bench.mocks.newRuns(sizes.subscribers);
  await lab.parkForLong(runs);
  const layouts = { 'one each, 32 changing at a time': runs, 'all on one': runs.slice(0, 1) };

  const rows: string[][] = [];
  for (const [layout, watched] of Object.entries(layouts)) {
    for (const { path, name, transport } of FEEDS) {
      const delays = await delaysFor(lab, watched, sizes.subscribers / watched.length, transport, path);
      console.error(`Timed ${path} over ${name}, ${layout}`);
      const p99 = quantile(delays, 0.99);
      rows.push([path, name, layout, figure(quantile(delays, 0.5)), figure(p99), verdict(p99 < TARGET_MS)]);
    }
  }
  const header = [`${figure(sizes.subscribers)} subscribers`, 'Over', 'Conversations', 'p50, ms', 'p99, ms'];
  printTable([...header, `Under ${TARGET_MS}`], rows, 3);
};
