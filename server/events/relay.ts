import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import type { Logger } from 'pino';
import type { Database } from '../db/connect';
import { EVERYTHING, type Hint } from './hub';

const CHANNEL = 'fermata_hints';
const GATHER_MS = 10;
const RETRY_MS = 300;
const PROBE_MS = 5000;
// A NOTIFY payload holds under 8,000 bytes, and a hint is at most 50.
const HINTS_PER_PAYLOAD = 120;

/**
 * Carries hints between nodes. NOTIFY takes a global lock at commit, so it is batched and kept out of the
 * transitions; and it is lost on a reconnect, so that wakes every listener.
 */
export class Relay {
  readonly #outgoing = new Set<Hint>();
  readonly #closing = new AbortController();
  #sending: Promise<void> | undefined;
  #listening: Promise<void> | undefined;

  constructor(
    private readonly db: Database,
    private readonly log: Logger,
    private readonly nodeId: string,
  ) {}

  send(hint: Hint): void {
    this.#outgoing.add(hint);
    this.#sending ??= this.#flush();
  }

  listen(deliver: (hint: string) => void): void {
    this.#listening = (async () => {
      while (!this.#closing.signal.aborted) {
        await this.#listenUntilLost(deliver).catch((error: unknown) => this.log.debug({ err: error }, 'not listening'));
        await sleep(RETRY_MS, undefined, { signal: this.#closing.signal }).catch(() => undefined);
      }
    })();
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.all([this.#sending, this.#listening]);
  }

  async #flush(): Promise<void> {
    while (this.#outgoing.size > 0) {
      await sleep(GATHER_MS);
      const hints = [...this.#outgoing];
      this.#outgoing.clear();
      const payloads: string[] = [];
      while (hints.length > 0) payloads.push([this.nodeId, ...hints.splice(0, HINTS_PER_PAYLOAD)].join(' '));
      try {
        await this.db.pool.query('SELECT pg_notify($1, unnest($2::text[]))', [CHANNEL, payloads]);
      } catch {
        if (this.#closing.signal.aborted) break;
        this.#outgoing.add(EVERYTHING);
        await sleep(RETRY_MS);
      }
    }
    this.#sending = undefined;
  }

  async #listenUntilLost(deliver: (hint: string) => void): Promise<void> {
    const client = new pg.Client({ ...this.db.connection, query_timeout: PROBE_MS });
    const lost = new AbortController();
    const giveUp = (): void => lost.abort();
    this.#closing.signal.addEventListener('abort', giveUp, { signal: lost.signal });
    client.on('error', giveUp).on('notification', ({ payload = '' }) => {
      const [sender, ...hints] = payload.split(' ');
      if (sender !== this.nodeId) hints.forEach(deliver);
    });
    try {
      await client.connect();
      await client.query(`LISTEN ${CHANNEL}`);
      deliver(EVERYTHING);
      // A connection that only listens would never notice that the network has dropped it.
      for (;;) {
        await sleep(PROBE_MS, undefined, { signal: lost.signal });
        await client.query('SELECT');
      }
    } finally {
      giveUp();
      await client.end();
    }
  }
}
