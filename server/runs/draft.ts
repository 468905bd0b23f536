import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { Toolset } from '../apps/types';
import type { StepPart } from '../model/types';
import type { Lease } from '../operations/transition';
import type { Services } from '../services';
import type { DraftPart, DraftView } from './drafts';
import { fenceOf } from './fence';
import { shownToolName } from './plan-calls';

const SAVE_MS = 100;
const savedSchema = z.boolean();

/** One model step while it streams. Watchers on this node read it directly; for the others it is saved as it grows. */
export class Draft {
  /** New for each attempt, and kept by the stored message. */
  messageId: string = randomUUID();
  #parts: readonly StepPart[] = [];
  #callIds: string[] = [];
  #timer: NodeJS.Timeout | undefined;
  #saving: Promise<void> | undefined;

  constructor(
    private readonly services: Pick<Services, 'db' | 'hub' | 'log'>,
    readonly lease: Lease,
    private readonly toolset: Toolset,
    private readonly onLeaseLost: () => void,
  ) {}

  /** Core's id for the call that is part `index`. */
  callId(index: number): string {
    return (this.#callIds[index] ??= randomUUID());
  }

  update(parts: readonly StepPart[]): void {
    this.#parts = parts;
    this.services.hub.deliver(`draft:${this.lease.conversationId}`);
    this.#timer ??= setTimeout(() => void this.save(), SAVE_MS);
  }

  /** Voids the attempt. Resolves once no save of it is under way. */
  async restart(): Promise<void> {
    this.stopSaving();
    this.messageId = randomUUID();
    this.#parts = [];
    this.#callIds = [];
    await this.#saving;
  }

  stopSaving(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  view(): DraftView {
    const parts = this.#parts.map((part, index): DraftPart => {
      if (part.type !== 'tool') return { type: part.type, text: part.text };
      const tool = this.toolset.byName.get(part.name);
      const origin = { appId: tool?.appId ?? null, installationId: tool?.app.installationId ?? null };
      return {
        type: 'tool',
        toolCallId: this.callId(index),
        toolName: shownToolName(part, tool),
        ...origin,
        text: part.text,
      };
    });
    return { messageId: this.messageId, parts };
  }

  /** One save at a time, so that an older text never lands on a newer one. */
  save(): Promise<void> {
    this.#saving = (this.#saving ?? Promise.resolve()).then(() => this.#write());
    return this.#saving;
  }

  async #write(): Promise<void> {
    if (!this.#timer) return;
    this.stopSaving();
    const { db, hub, log } = this.services;
    const { messageId, parts } = this.view();
    try {
      const args = { ...fenceOf(this.lease), messageId, parts: JSON.stringify(parts) };
      if (await db.write('save_draft', args, savedSchema)) hub.publish(`draft:${this.lease.conversationId}`);
      else this.onLeaseLost();
    } catch (error) {
      // The step does not depend on it, and the next save has all the text again.
      log.debug({ err: error, runId: this.lease.runId }, 'could not save a draft');
    }
  }
}
