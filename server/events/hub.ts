/**
 * A hint says "read again" and carries no state, so a lost, late or doubled one does no harm.
 * `conversation:` its stored state changed; `draft:` its streaming step grew; `lease:` a run was taken from its node;
 * `user:` any change to a user's conversations; `access` a key, session or user was revoked.
 */
export type Topic = `${'conversation' | 'draft' | 'lease' | 'user'}:${string}` | 'access';

/** Reaches every listener: hints may have been lost. */
export const EVERYTHING = '*';

export type Hint = Topic | typeof EVERYTHING;

export class Hub {
  readonly #listeners = new Map<string, Set<() => void>>();

  constructor(private readonly relay: (hint: Hint) => void) {}

  /** Tells listeners on this node now, and on the others soon. Call it after the commit. */
  publish(hint: Hint): void {
    this.deliver(hint);
    this.relay(hint);
  }

  /** Tells listeners on this node alone. */
  deliver(hint: string): void {
    const groups = hint === EVERYTHING ? [...this.#listeners.values()] : [this.#listeners.get(hint) ?? []];
    for (const group of groups) for (const listener of group) listener();
  }

  /** Returns the way to stop listening. */
  listen(topic: Topic, listener: () => void): () => void {
    const group = this.#listeners.get(topic) ?? new Set();
    this.#listeners.set(topic, group.add(listener));
    return () => {
      if (group.delete(listener) && group.size === 0) this.#listeners.delete(topic);
    };
  }
}
