import { useSyncExternalStore } from 'react';
import { z } from 'zod';
import { bridgeUrl } from '@/components/app-frame/bridge-url';

export type CardOperation = { toolCallId: string; installationId: string; operationId: string };

export type ActionName = 'approve' | 'decline' | 'cancel';

/** `status` is missing when no reply came, and `message` when the reply had none. */
export type PressError = { status?: number; message?: string };

export type Press = {
  action: ActionName;
  /** What the card asked when it was pressed. An app that goes on to ask something else gets fresh buttons. */
  question: string;
} & ({ phase: 'sending' | 'sent' } | { phase: 'failed'; error: PressError });

const errorReplySchema = z.union([
  z.object({ message: z.string() }).transform((reply) => reply.message),
  z.object({ error: z.object({ message: z.string() }) }).transform((reply) => reply.error.message),
  z.object({ error: z.string() }).transform((reply) => reply.error),
]);

// Outside React, by tool call: the transcript and the composer show the same card, and either may be remounted.
const presses = new Map<string, Press>();
const listeners = new Set<() => void>();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

function record(toolCallId: string, press: Press): void {
  presses.set(toolCallId, press);
  for (const listener of listeners) listener();
}

function currentPress(toolCallId: string, question: string): Press | undefined {
  const press = presses.get(toolCallId);
  return press?.phase === 'sending' || press?.question === question ? press : undefined;
}

export function blocksButtons(press: Press | undefined): boolean {
  return press !== undefined && press.phase !== 'failed';
}

export function usePress(toolCallId: string, question: string): Press | undefined {
  const read = (): Press | undefined => currentPress(toolCallId, question);
  return useSyncExternalStore(subscribe, read, read);
}

/** Sends a button's press to the app, unless one is on its way or was accepted. */
export async function press(
  operation: CardOperation,
  question: string,
  action: ActionName,
  path: string,
): Promise<void> {
  const { toolCallId } = operation;
  if (blocksButtons(currentPress(toolCallId, question))) return;
  record(toolCallId, { action, question, phase: 'sending' });
  const error = await post(operation, path).catch((): PressError => ({}));
  record(toolCallId, error ? { action, question, phase: 'failed', error } : { action, question, phase: 'sent' });
}

async function post({ installationId, operationId }: CardOperation, path: string): Promise<PressError | undefined> {
  const response = await fetch(bridgeUrl(installationId, path), {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ operationId }),
    redirect: 'error',
  });
  if (response.ok) return undefined;
  const reply: unknown = await response.json().catch(() => undefined);
  return { status: response.status, message: errorReplySchema.safeParse(reply).data };
}
