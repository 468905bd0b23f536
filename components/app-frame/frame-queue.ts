const MAX_STARTING = 3;
const MAX_RUNNING = 30;

/** One tool view's claim to a frame. */
export type Claim = {
  nearViewport: boolean;
  /** Its call has ended, so starting it again later shows the same thing. */
  settled: boolean;
  phase: 'waiting' | 'starting' | 'running';
  setAdmitted(admitted: boolean): void;
};

/**
 * Each frame costs its own copy of React. So views start a few at a time, and only near the viewport; and when many
 * are running, the oldest settled ones that are out of sight give their frames up.
 */
export class FrameQueue {
  readonly #claims = new Set<Claim>();

  add(claim: Claim): void {
    this.#claims.add(claim);
  }

  change(claim: Claim, changes: Partial<Claim>): void {
    Object.assign(claim, changes);
    if (changes.phase === 'running' && this.#claims.delete(claim)) this.#claims.add(claim);
    this.#admit();
  }

  remove(claim: Claim): void {
    this.#claims.delete(claim);
    this.#admit();
  }

  #admit(): void {
    const inPhase = (phase: Claim['phase']): Claim[] => [...this.#claims].filter((claim) => claim.phase === phase);

    // Last first: a transcript is read from its end.
    const due = inPhase('waiting').filter((claim) => claim.nearViewport);
    for (const claim of due.reverse().slice(0, MAX_STARTING - inPhase('starting').length)) {
      claim.phase = 'starting';
      claim.setAdmitted(true);
    }

    const running = inPhase('running');
    const spare = running.filter((claim) => claim.settled && !claim.nearViewport);
    for (const claim of spare.slice(0, Math.max(0, running.length - MAX_RUNNING))) {
      claim.phase = 'waiting';
      claim.setAdmitted(false);
    }
  }
}
