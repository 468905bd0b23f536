import { type Handler, serve } from './http';
import { mockApp } from './mock-app';
import { mockModel } from './mock-model';
import { Run, type RunShape } from './run';
import type { Scope } from './scope';

const STALL_MS = 90_000;

/** The model and the app that every system talks to, and the runs that they expect. */
export class Mocks {
  modelUrl = '';
  appUrl = '';
  readonly #runs = new Map<string, Run>();
  #fail: (error: unknown) => void = () => undefined;
  readonly #failed = new Promise<never>((_resolve, reject) => (this.#fail = reject));
  #watchdog?: NodeJS.Timeout;

  static async start(scope: Scope): Promise<Mocks> {
    const mocks = new Mocks();
    const find = (key: string): Run => mocks.#find(key);
    mocks.modelUrl = `${await mocks.#serve(scope, mockModel(find))}/v1`;
    mocks.appUrl = await mocks.#serve(scope, mockApp(find));
    return mocks;
  }

  newRun(shape: RunShape = {}): Run {
    const run = new Run(shape);
    this.#runs.set(run.key, run);
    return run;
  }

  newRuns(count: number, shape?: RunShape): Run[] {
    return Array.from({ length: count }, () => this.newRun(shape));
  }

  /** From now on any request about these runs is a fault. */
  forget(runs: Run[]): void {
    for (const { key } of runs) this.#runs.delete(key);
  }

  /** Rejects as soon as a mock sees something wrong, or has seen nothing for too long. */
  watch<T>(work: Promise<T>): Promise<T> {
    this.#watchdog = setTimeout(() => this.#fail(new Error('The system has stalled.')), STALL_MS).unref();
    return Promise.race([work, this.#failed]).finally(() => clearTimeout(this.#watchdog));
  }

  /** For long work that the mocks have no part in. */
  noteProgress(): void {
    this.#watchdog?.refresh();
  }

  #find(key: string): Run {
    const run = this.#runs.get(key);
    if (!run) throw new Error('A mock was asked about a run that is not live.');
    return run;
  }

  async #serve(scope: Scope, handle: Handler): Promise<string> {
    const { url, server } = await serve((request, body, response) => {
      this.noteProgress();
      try {
        handle(request, body, response);
      } catch (error) {
        response.destroy();
        this.#fail(error);
      }
    });
    scope.defer(() => server.close().closeAllConnections());
    return url;
  }
}
