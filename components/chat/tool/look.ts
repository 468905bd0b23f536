import { awaitedTitle } from '@/components/cards/awaited-title';
import type { ToolPartView } from '@/server/conversations/types';

/** Each has its own icon and words, as well as its own colour. */
export type Look = 'preparing' | 'running' | 'pending' | 'completed' | 'failed' | 'cancelled' | 'expired' | 'late';

/** Core ended these calls, but nobody chose to: to the user they failed. */
const FAULTS: ToolPartView['endReason'][] = ['timeout', 'interrupted', 'deferral_refused', 'no_answer'];

export function lookOf({ state, status, endReason, lateOutcome }: ToolPartView): Look {
  if (state === 'input-streaming') return 'preparing';
  if (lateOutcome) return 'late';
  return FAULTS.includes(endReason) ? 'failed' : status;
}

/** What a call is about: its app's words, else its tool's name as words. */
export function titleOf({ data, toolName }: { data?: unknown; toolName: string }): string {
  const words = toolName.replace(/[-_.]+/g, ' ').trim() || toolName;
  return awaitedTitle(data) ?? words.charAt(0).toUpperCase() + words.slice(1);
}

/** The sentence in an app's result or error, if it has one where apps usually put it. */
export function sentenceOf(value: unknown): string | undefined {
  if (typeof value === 'string') return value.slice(0, 500);
  if (typeof value !== 'object' || value === null) return undefined;
  const { summary, message } = value as Record<string, unknown>;
  return [summary, message].find((text) => typeof text === 'string')?.slice(0, 500);
}
