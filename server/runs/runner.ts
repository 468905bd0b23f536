import { setMaxListeners } from 'node:events';
import pLimit, { type LimitFunction } from 'p-limit';
import { z } from 'zod';
import type { Lease } from '../operations/transition';
import type { Services } from '../services';
import { waitFor } from '../wait-for';
import { type Fence, fenceOf } from './fence';
import { sendCall } from './send-call';
import { type CallsToSend, runStep } from './step';

const heldSchema = z.boolean();

const keyOf = ({ runId, lease }: Pick<Fence, 'runId' | 'lease'>): string => `${runId}:${lease}`;

/** Does the work of the leases that this node holds: a model step, and then the sending of its calls. */
export class Runner {
  /** Steps that are running or waiting for a slot, and steps whose calls are in flight, by lease. */
  readonly #steps = new Map<string, AbortController>();
  readonly #sending = new Set<string>();
  readonly #slots: LimitFunction;
  readonly #shutdown = new AbortController();
  #takesSteps = true;

  constructor(private readonly services: Services) {
    this.#slots = pLimit(services.config.model.concurrency);
    setMaxListeners(0, this.#shutdown.signal);
  }

  start(lease: Lease): void {
    if (!this.#takesSteps) return;
    this.#run(lease).catch((error: unknown) => {
      // The lease is now unknown to this node, so a heartbeat recovers the run.
      if (this.#takesSteps) this.services.log.error({ err: error, runId: lease.runId }, 'dropped a run');
    });
  }

  /** A step that is still storing itself may already have been given the next lease, for its calls. */
  knows(fence: Fence): boolean {
    const previous = keyOf({ ...fence, lease: fence.lease - 1 });
    return this.#steps.has(keyOf(fence)) || this.#steps.has(previous) || this.#sending.has(keyOf(fence));
  }

  /** Lets model steps finish for a while, then gives up the rest, which another node redoes. */
  async stopSteps(graceMs: number): Promise<void> {
    await waitFor(() => this.#steps.size === 0, graceMs);
    this.#takesSteps = false;
    for (const control of this.#steps.values()) control.abort();
  }

  /** Waits for calls in flight, which no other node could finish. */
  async stopCalls(graceMs: number): Promise<void> {
    await waitFor(() => this.#steps.size + this.#sending.size === 0, graceMs);
    this.#shutdown.abort();
  }

  async #run(lease: Lease): Promise<void> {
    const key = keyOf(fenceOf(lease));
    const control = new AbortController();
    const stopListening = this.services.hub.listen(
      `lease:${lease.conversationId}`,
      () => void this.#check(lease, control),
    );
    this.#steps.set(key, control);
    let toSend: CallsToSend | undefined;
    try {
      toSend = await this.#inSlot(lease, control);
    } finally {
      stopListening();
      this.#steps.delete(key);
    }
    if (toSend) await this.#send(lease, toSend);
  }

  #inSlot(lease: Lease, control: AbortController): Promise<CallsToSend | undefined> {
    const { queuedSteps } = this.services.metrics;
    const mustWait = this.#steps.size > this.#slots.concurrency;
    if (mustWait) {
      // A burst of thousands must not hold their histories.
      lease.history = undefined;
      queuedSteps.inc();
    }
    return this.#slots(() => {
      if (mustWait) queuedSteps.dec();
      return control.signal.aborted ? undefined : runStep(this.services, lease, control);
    });
  }

  async #send(lease: Lease, { calls, lease: number }: CallsToSend): Promise<void> {
    const key = keyOf({ runId: lease.runId, lease: number });
    this.#sending.add(key);
    const sent = await Promise.allSettled(
      calls.map((call) => sendCall(this.services, lease, call, this.#shutdown.signal)),
    );
    this.#sending.delete(key);
    for (const result of sent) if (result.status === 'rejected') throw result.reason;
  }

  /** In an outage the step goes on: its writes are fenced anyway. */
  async #check(lease: Lease, control: AbortController): Promise<void> {
    const isHeld = await this.services.db.read('holds_lease', fenceOf(lease), heldSchema).catch(() => true);
    if (!isHeld) control.abort();
  }
}
