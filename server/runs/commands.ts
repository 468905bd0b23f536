import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { conversationNotFound, type Owned } from '../conversations/not-found';
import { userParts } from '../conversations/stored-parts';
import type { Arguments } from '../db/connect';
import type { Environment } from '../environment';
import { LIMITS } from '../limits';
import type { Verdict } from '../operations/transition';
import { Refusal } from '../refusal';
import type { Services } from '../services';

type Needs = Pick<Services, 'transition' | 'drafts' | 'hub'>;

export type NewMessage = { text: string; messageId?: string; environment?: Environment; whenBusy: 'steer' | 'queue' };
export type Sent = { runId: string; steered: boolean; queued: boolean };

const TITLE_LENGTH = 80;
const runSchema = z.object({ runId: z.string() });

const REFUSALS: Partial<Record<string, () => Refusal>> = {
  not_found: conversationNotFound,
  other_environment: () =>
    new Refusal('BAD_REQUEST', 'environment: this conversation is in another one, and cannot move.'),
  queue_full: () =>
    new Refusal('TOO_MANY_REQUESTS', 'This conversation has its limit of 20 queued messages. Withdraw one, or wait.'),
  no_such_message: () => new Refusal('NOT_FOUND', 'This conversation has no such queued message.'),
  already_sent: () => new Refusal('CONFLICT', 'That message has already been sent.'),
  not_failed: () => new Refusal('CONFLICT', 'Only the latest run can be retried, and only if it has failed.'),
};

async function command({ transition }: Needs, routine: string, args: Owned & Arguments): Promise<Verdict> {
  const reply = await transition(routine, args);
  const refusal = REFUSALS[reply.verdict];
  if (refusal) throw refusal();
  return reply;
}

/** For a command that may take the run from the node that is streaming it. */
async function interrupt(services: Needs, routine: string, args: Owned & Arguments): Promise<Verdict> {
  await services.drafts.flush(args.conversationId);
  const reply = await command(services, routine, args);
  services.hub.publish(`lease:${args.conversationId}`);
  return reply;
}

function toSent({ verdict, value }: Verdict): Sent {
  return { ...runSchema.parse(value), steered: verdict === 'steered', queued: verdict === 'queued' };
}

function titleOf(text: string): string {
  const line = text
    .trimStart()
    .slice(0, 4 * TITLE_LENGTH)
    .replace(/[\s\p{Cc}\p{Cs}]+/gu, ' ')
    .trim();
  const title = line.length > TITLE_LENGTH ? `${line.slice(0, TITLE_LENGTH).trimEnd()}…` : line;
  return title.replace(/\p{Cs}/gu, '');
}

export async function sendMessage(services: Needs, owned: Owned, message: NewMessage): Promise<Sent> {
  const { text, messageId = randomUUID(), environment } = message;
  const bytes = Buffer.byteLength(text);
  if (bytes > LIMITS.userMessageBytes) {
    throw new Refusal(
      'PAYLOAD_TOO_LARGE',
      `The message has ${bytes} bytes, and the limit is ${LIMITS.userMessageBytes} (256 KiB).`,
    );
  }
  const steer = message.whenBusy === 'steer';
  const args = { ...owned, environment, messageId, steer, title: titleOf(text), parts: userParts(text) };
  return toSent(await (steer ? interrupt : command)(services, 'send_message', args));
}

/** Sends a queued message now, which steers the run if it is live. */
export async function sendQueued(services: Needs, owned: Owned, messageId: string): Promise<Sent> {
  return toSent(await interrupt(services, 'send_queued', { ...owned, messageId }));
}

export async function withdrawMessage(services: Needs, owned: Owned, messageId: string): Promise<void> {
  await command(services, 'withdraw_message', { ...owned, messageId });
}

export async function stopRun(services: Needs, owned: Owned, runId?: string): Promise<{ stopped: boolean }> {
  const { verdict } = await interrupt(services, 'stop_run', { ...owned, runId });
  return { stopped: verdict === 'ok' };
}

/** Continues a failed run from its stored results. Asking twice is harmless. */
export async function retryRun(services: Needs, owned: Owned, runId?: string): Promise<{ runId: string }> {
  return runSchema.parse((await command(services, 'retry_run', { ...owned, runId })).value);
}

export async function deleteConversation(services: Needs, owned: Owned): Promise<void> {
  await interrupt(services, 'delete_conversation', owned);
}
