import type { Bench } from './bench';
import { finish, inParallel, park, settle } from './drive';
import { FermataDriver, type FermataNode, settingsFor, startFermata } from './fermata';
import type { Database } from './postgres';
import type { Run } from './run';

/** A Fermata on a database of its own, with ways to fill it through its public routes. */
export class Lab {
  private constructor(
    readonly bench: Bench,
    readonly database: Database,
    public node: FermataNode,
    readonly driver: FermataDriver,
  ) {}

  static async open(bench: Bench, name: string, { inspect = false } = {}): Promise<Lab> {
    const database = await bench.postgres.createDatabase(name);
    const node = await startFermata(bench.scope, settingsFor(bench.mocks, database), { inspect });
    return new Lab(bench, database, node, await FermataDriver.create(node, bench.mocks, database));
  }

  /** Resolves to the milliseconds that the start took. */
  async restart(): Promise<number> {
    await this.node.program.stop('SIGTERM');
    const settings = { ...settingsFor(this.bench.mocks, this.database), PORT: new URL(this.node.url).port };
    this.node = await startFermata(this.bench.scope, settings);
    this.bench.mocks.noteProgress();
    return this.node.startUpMs;
  }

  async warmUp(cycles: number): Promise<void> {
    const runs = this.bench.mocks.newRuns(cycles);
    await park(this.driver, runs);
    await finish(this.driver, runs);
    this.bench.mocks.forget(runs);
  }

  /** Parks the runs with job tokens. */
  async parkForLong(runs: Run[]): Promise<void> {
    await inParallel(runs, async (run) => {
      await Promise.all([this.driver.start(run), run.deferred.reached]);
      await this.driver.takeJobTokens(run);
    });
    await settle(this.driver, 'parked', runs);
  }

  /** Resolves to the id of a new conversation with this many messages, half of them answers. */
  async converse(messages: number): Promise<string> {
    const { mocks } = this.bench;
    const first = mocks.newRun({ calls: 0 });
    const { conversationId } = first;
    for (const run of [first, ...mocks.newRuns(messages / 2 - 1, { conversationId, calls: 0 })]) {
      await Promise.all([this.driver.start(run), run.resumed.reached]);
    }
    await settle(this.driver, 'ended', [first]);
    return conversationId;
  }
}
