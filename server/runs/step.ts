import { z } from 'zod';
import type { Toolset } from '../apps/types';
import type { StoredPart } from '../conversations/stored-parts';
import { persist } from '../db/persist';
import { ModelError, type Retrying, type StepPart } from '../model/types';
import type { Lease } from '../operations/transition';
import type { Services } from '../services';
import { Draft } from './draft';
import { fenceOf } from './fence';
import { readTurns } from './history';
import { planCall, type PlannedCall } from './plan-calls';

const SYSTEM_PROMPT =
  'You are a helpful assistant. A tool may take a long time to answer, while it waits for a person or another system. ' +
  'Its result then reaches you like any other, so never call a tool again just to check on it.';

const committedSchema = z.object({ toSend: z.array(z.string()), lease: z.number() }).nullable();

/** Calls that are committed as in flight, under the run's next lease number. */
export type CallsToSend = { calls: PlannedCall[]; lease: number };

async function noteRetry(services: Services, draft: Draft, { attempt, message, delayMs }: Retrying): Promise<void> {
  const { runId } = draft.lease;
  services.log.warn({ runId, attempt, delayMs }, 'model step will be retried');
  const retrying = JSON.stringify({ attempt, message, nextAt: new Date(Date.now() + delayMs) });
  await draft.restart();
  await services.transition('note_step_retry', { ...fenceOf(draft.lease), retrying }).catch((error: unknown) => {
    services.log.debug({ err: error, runId }, 'could not record a retry');
  });
}

function planStep(toolset: Toolset, draft: Draft, parts: StepPart[]): { stored: string; calls: PlannedCall[] } {
  const calls: PlannedCall[] = [];
  const stored = parts.map((part, index): StoredPart => {
    if (part.type !== 'tool') return part;
    const toolCallId = draft.callId(index);
    calls.push(planCall(toolset, part, toolCallId, calls.length));
    return { type: 'tool', toolCallId, name: part.name, providerMetadata: part.providerMetadata };
  });
  return { stored: JSON.stringify(stored), calls };
}

async function streamAndStore(
  services: Services,
  lease: Lease,
  control: AbortController,
): Promise<CallsToSend | undefined> {
  const { catalog, config, drafts, model, transition } = services;
  const { signal } = control;
  const startedAt = performance.now();
  const [toolset, turns] = await persist(
    () => Promise.all([catalog.toolset(lease.environment, lease.revision), readTurns(services, lease)]),
    signal,
  );
  signal.throwIfAborted();

  const draft = new Draft(services, lease, toolset, () => control.abort());
  drafts.add(draft);
  try {
    const parts = await model.step({
      system: toolset.instructions ? `${SYSTEM_PROMPT}\n\n${toolset.instructions}` : SYSTEM_PROMPT,
      turns,
      tools: toolset.tools,
      signal,
      onProgress: (streamed) => draft.update(streamed),
      onRetry: (retrying) => void noteRetry(services, draft, retrying),
    });
    draft.stopSaving();

    const { stored, calls } = planStep(toolset, draft, parts);
    const args = {
      ...fenceOf(lease),
      messageId: draft.messageId,
      parts: stored,
      calls: calls.map(({ tool, ...call }) => ({ ...call, installationId: tool?.app.installationId })),
      bytes: calls.reduce((sum, { input }) => sum + input.length, stored.length),
      tookMs: Math.round(performance.now() - startedAt),
      delegationSeconds: config.delegationSeconds,
    };
    const committed = committedSchema.parse((await persist(() => transition('finish_step', args), signal)).value);
    if (!committed?.toSend.length) return undefined;
    return { calls: calls.filter(({ id }) => committed.toSend.includes(id)), lease: committed.lease };
  } finally {
    draft.stopSaving();
    drafts.remove(draft);
  }
}

/** Runs one model step and stores it, or fails the run. `control` aborts when the run is no longer this node's. */
export async function runStep(
  services: Services,
  lease: Lease,
  control: AbortController,
): Promise<CallsToSend | undefined> {
  const { log, metrics, transition } = services;
  const startedAt = performance.now();
  const measure = (ending: string): void =>
    metrics.modelSteps.observe({ ending }, (performance.now() - startedAt) / 1000);
  try {
    const toSend = await streamAndStore(services, lease, control);
    measure('finished');
    return toSend;
  } catch (cause) {
    measure(control.signal.aborted ? 'aborted' : 'failed');
    if (control.signal.aborted) return undefined;
    const isExpected = cause instanceof ModelError;
    const { code, message } = isExpected
      ? cause
      : { code: 'internal_error', message: 'Fermata failed. Its log has the cause.' };
    log.error({ runId: lease.runId, code, err: isExpected ? undefined : cause }, 'run failed');
    const error = JSON.stringify({ code, message });
    await persist(() => transition('fail_step', { ...fenceOf(lease), error }), control.signal);
    return undefined;
  }
}
