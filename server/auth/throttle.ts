import { RateLimiterMemory } from 'rate-limiter-flexible';
import { TooManyFailures } from './errors';

/** Counts failures by client, in this node's memory: a flood of them must not become a flood of writes. */
export class Throttle {
  readonly #secrets = new RateLimiterMemory({ points: 30, duration: 60 });
  readonly #passwordsByClient = new RateLimiterMemory({ points: 50, duration: 300 });
  readonly #passwordsByAccount = new RateLimiterMemory({ points: 10, duration: 300 });

  /** Call it once a key or a link has proved bad. They cannot be guessed, so a good one is never held back. */
  badSecret(client: string): Promise<void> {
    return charge(this.#secrets, client);
  }

  /** Charges the attempt first, so that parallel guesses count too, and refunds it unless the password was wrong. */
  async tryPassword<Result>(
    client: string,
    email: string,
    attempt: () => Promise<Result | undefined>,
  ): Promise<Result | undefined> {
    const account = `${client} ${email}`;
    let wrong = false;
    try {
      await Promise.all([charge(this.#passwordsByClient, client), charge(this.#passwordsByAccount, account)]);
      const result = await attempt();
      wrong = result === undefined;
      return result;
    } finally {
      if (!wrong)
        await Promise.all([refund(this.#passwordsByClient, client), refund(this.#passwordsByAccount, account)]);
    }
  }
}

async function charge(limiter: RateLimiterMemory, key: string): Promise<void> {
  const { consumedPoints, msBeforeNext } = await limiter.penalty(key);
  if (consumedPoints > limiter.points) throw new TooManyFailures(Math.ceil(msBeforeNext / 1000));
}

async function refund(limiter: RateLimiterMemory, key: string): Promise<void> {
  // Refused attempts must leave no entry behind, or they could fill the memory with made-up addresses.
  if ((await limiter.reward(key)).consumedPoints <= 0) await limiter.delete(key);
}
