import type { Logger } from 'pino';
import type { Hub } from '../events/hub';
import { shareReads } from './share-reads';
import type { Viewer } from './types';
import type { Viewers } from './viewers';

/** Catches what no hint announces: a session's expiry, or a hint that was lost. */
const RECHECK_MS = 5000;
/** Streams that open within this time share their first check. */
const FIRST_CHECK_MS = 100;

type Watch = { viewer: Viewer; onRevoked: () => void };

/** Ends streams whose credential has ended or whose role has changed. One statement checks all of a node's streams. */
export class AccessWatch {
  readonly #watches = new Set<Watch>();
  readonly #checkAll = shareReads(() => this.#check([...this.#watches]));
  #unchecked: Watch[] = [];
  #stopListening?: () => void;

  constructor(
    private readonly viewers: Pick<Viewers, 'currentRoles'>,
    private readonly hub: Hub,
    private readonly log: Logger,
  ) {}

  add(viewer: Viewer, onRevoked: () => void): () => void {
    const watch = { viewer, onRevoked };
    this.#watches.add(watch);
    this.#stopListening ??= this.#listen();
    // Access may have ended between the viewer's authentication and now.
    if (this.#unchecked.push(watch) === 1) {
      setTimeout(() => void this.#check(this.#unchecked.splice(0)), FIRST_CHECK_MS).unref();
    }
    return () => void this.#remove(watch);
  }

  #listen(): () => void {
    const recheck = (): void => void this.#checkAll('all');
    const timer = setInterval(recheck, RECHECK_MS).unref();
    const unlisten = this.hub.listen('access', recheck);
    return () => {
      clearInterval(timer);
      unlisten();
    };
  }

  #remove(watch: Watch): boolean {
    const removed = this.#watches.delete(watch);
    if (this.#watches.size === 0) {
      this.#stopListening?.();
      this.#stopListening = undefined;
    }
    return removed;
  }

  async #check(candidates: Watch[]): Promise<void> {
    const watches = candidates.filter((watch) => this.#watches.has(watch));
    if (watches.length === 0) return;
    try {
      const roles = await this.viewers.currentRoles([...new Set(watches.map(({ viewer }) => viewer.credentialId))]);
      for (const watch of watches) {
        if (roles.get(watch.viewer.credentialId) !== watch.viewer.role && this.#remove(watch)) watch.onRevoked();
      }
    } catch (error) {
      // An outage signs nobody out. The next check makes up for this one.
      this.log.warn({ err: error }, 'Could not check who still has access');
    }
  }
}
