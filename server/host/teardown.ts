import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';

export type Stoppable = { stop(): Promise<void> };

const DRAIN_LIMIT_MS = 40_000;
/** npm passes on a signal that its whole group has already had, so only a later one is a second request. */
const ECHO_MS = 1000;

/** Stops the parts of a process in the reverse of the order in which they started. */
export class Teardown {
  readonly #parts: Stoppable[] = [];

  constructor(private readonly log: Logger) {}

  add<Part extends Stoppable>(part: Part): Part {
    this.#parts.push(part);
    return part;
  }

  async run(): Promise<void> {
    for (const part of this.#parts.splice(0).reverse()) {
      await part.stop().catch((error: unknown) => {
        this.log.error({ err: error }, 'could not stop cleanly');
      });
    }
  }

  /** The first signal drains, once start-up has ended. A second one, or a drain that hangs, exits at once. */
  runOnSignal(started: Promise<void>): void {
    let firstAt: number | undefined;
    const onSignal = (signal: NodeJS.Signals): void => {
      if (firstAt !== undefined) {
        if (Date.now() - firstAt > ECHO_MS) process.exit(1);
        return;
      }
      firstAt = Date.now();
      this.log.info({ signal }, 'stopping');
      const drained = started
        .then(() => this.run())
        .then(
          () => 0,
          () => 1,
        );
      void Promise.race([drained, sleep(DRAIN_LIMIT_MS, 1)]).then((code) => process.exit(code));
    };
    process.on('SIGTERM', onSignal).on('SIGINT', onSignal).on('SIGHUP', onSignal);
  }
}
