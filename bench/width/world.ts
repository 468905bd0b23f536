import { randomUUID } from 'node:crypto';
import type { ToolPartView } from '../../server/conversations/types';
import type { Environment } from '../../server/environment';
import type { Bench } from '../harness/bench';
import { inParallel, settle } from '../harness/drive';
import type { Api } from '../harness/fermata';
import { Lab } from '../harness/lab';
import type { Run, RunShape } from '../harness/run';
import { type AppSource, appSource } from './app-source';
import type { Size } from './sizes';

/** What the cases read, and leave as it is. */
type Stock = {
  userId: string;
  installationId: string;
  longConversationId: string;
  /** Its step waits on `size.calls` calls. */
  waiting: Run;
  /** It has a result of `size.resultBytes`. */
  settled: Pick<ToolPartView, 'toolCallId'> & { conversationId: string; operationId: string };
};

export function newEmail(): string {
  return `${randomUUID()}@example.com`;
}

export function times(count: number): number[] {
  return [...Array(count).keys()];
}

/** A Fermata that has been filled to one size. `api` belongs to the member who owns all its conversations. */
export class World {
  readonly api: Api;
  readonly admin: Api;
  #stock?: Stock;
  readonly #leftovers: Run[] = [];

  private constructor(
    readonly lab: Lab,
    readonly size: Size,
  ) {
    this.api = lab.driver.api;
    this.admin = lab.node.admin;
  }

  static async create(bench: Bench, name: string, size: Size): Promise<World> {
    const world = new World(await Lab.open(bench, name), size);
    await world.#fill();
    return world;
  }

  get stock(): Stock {
    if (!this.#stock) throw new Error('The world is still being filled.');
    return this.#stock;
  }

  app(appId: string): AppSource {
    return appSource(this.lab.bench.mocks.appUrl, appId, this.size);
  }

  /** A new run, which `tidy` stops. */
  newRun(shape: RunShape): Run {
    const run = this.lab.bench.mocks.newRun(shape);
    this.#leftovers.push(run);
    return run;
  }

  /** A new run that waits on `size.calls` calls, for a case that ends or changes it. */
  async parked(shape: RunShape = {}, environment?: Environment): Promise<Run> {
    const run = this.newRun({ calls: this.size.calls, fate: 'cancelled', ...shape });
    await this.api.runs.send.mutate({ conversationId: run.conversationId, text: run.prompt, environment });
    await run.deferred.reached;
    await settle(this.lab.driver, 'parked', [run]);
    return run;
  }

  async firstCall({ conversationId }: Run): Promise<ToolPartView> {
    const { messages } = await this.api.conversations.get.query({ conversationId });
    const call = messages.flatMap(({ parts }) => parts).find((part) => part.type === 'tool');
    if (!call) throw new Error('The run has made no call.');
    return call;
  }

  /** Without this, what a case left waiting would expire in the middle of another. */
  async tidy(): Promise<void> {
    for (const { conversationId } of this.#leftovers.splice(0)) {
      // It may have been deleted.
      await this.api.runs.stop.mutate({ conversationId }).catch(() => undefined);
    }
  }

  async #fill(): Promise<void> {
    const { lab, size, admin, api } = this;
    const { mocks } = lab.bench;
    await lab.warmUp(size.warmUp);
    const longConversationId = await lab.converse(size.messages);
    const waiting = mocks.newRun({ calls: size.calls });
    await lab.parkForLong([...mocks.newRuns(size.waitingRuns), waiting]);
    const { userId } = await api.session.me.query();
    await inParallel(times(size.people), () => admin.users.create.mutate({ email: newEmail(), role: 'member' }));
    await inParallel(times(size.keys), () => api.apiKeys.create.mutate({ name: 'spare' }));

    const ended = await this.parked({ calls: 1, fate: 'completed', resultBytes: size.resultBytes });
    await lab.driver.complete(ended, 0);
    await settle(lab.driver, 'ended', [ended]);
    const { toolCallId } = await this.firstCall(ended);
    const settled = { toolCallId, conversationId: ended.conversationId, operationId: ended.operationId(0) };

    const { installationId } = await admin.apps.install.mutate(this.app('expenses'));
    for (const index of times(size.otherApps)) {
      await admin.apps.install.mutate(appSource(mocks.appUrl, `other-${index}`, { tools: 2, moduleBytes: 1000 }));
    }
    await lab.database.client.query('VACUUM ANALYZE');
    this.#stock = { userId, installationId, longConversationId, waiting, settled };
  }
}
