import { ERROR_STATUS } from 'fermata-sdk/wire';
import { adviceFor, type Attempt, END_REASONS, NOTICE_ADVICE } from './advice';
import type { OperationSummary, TimelineEvent, Tone } from './types';

/** A row of `timeline_entries`. */
export type Entry = Attempt & { detail: string | null; count: number; at: string; lastAt: string; refused: boolean };

const REQUESTS: Record<string, { name: string; accepted: string }> = {
  complete: { name: 'Completion', accepted: 'Completion accepted' },
  progress: { name: 'Progress report', accepted: 'Progress reported' },
  status: { name: 'Status request', accepted: 'Status read' },
  exchange: { name: 'Token exchange', accepted: 'Job token issued' },
  deferral: { name: 'Deferral', accepted: 'Deferred' },
  notice: { name: 'Notice', accepted: 'Notice delivered' },
};

export const requestName = (action: string): string => REQUESTS[action]?.name ?? action;

const HTTP_STATUS: Record<string, number> = { ...ERROR_STATUS, ok: 200, replayed: 200 };

function describe(entry: Entry, call: OperationSummary): Pick<TimelineEvent, 'title' | 'tone' | 'advice'> {
  const { action, code } = entry;
  if (code === 'ok') return { title: REQUESTS[action]?.accepted ?? action, tone: 'neutral' };
  if (code === 'replayed') return { title: `${requestName(action)} repeated, with no effect`, tone: 'neutral' };
  if (action === 'notice') return { title: 'Notice not delivered', tone: 'warning', advice: NOTICE_ADVICE };
  return { title: `${requestName(action)} refused`, tone: 'bad', advice: adviceFor(entry, call) };
}

function fromEntry(entry: Entry, call: OperationSummary): TimelineEvent {
  const { operationId, detail, tokenOf, ...rest } = entry;
  const answeredByCore = entry.action !== 'notice' && entry.action !== 'deferral';
  return {
    ...rest,
    ...describe(entry, call),
    tokenOf: tokenOf ?? undefined,
    httpStatus: answeredByCore ? HTTP_STATUS[entry.code] : undefined,
    operationId: operationId ?? undefined,
    detail: detail ?? undefined,
  };
}

function transition(at: string | null, action: string, title: string, tone: Tone): TimelineEvent[] {
  return at === null ? [] : [{ action, code: 'ok', title, tone, refused: false, count: 1, at, lastAt: at }];
}

function settlement({ settledAt, status, endReason, operationId }: OperationSummary): TimelineEvent[] {
  if (endReason) return transition(settledAt, 'ended', `Ended by Core. ${END_REASONS[endReason].cause}`, 'warning');
  const failed = status !== 'completed';
  const title = operationId ? `${failed ? 'Failed' : 'Completed'} by the app` : failed ? 'Failed' : 'Answered at once';
  return transition(settledAt, 'settled', title, failed ? 'bad' : 'good');
}

/** The dates on the call's row, merged with every other attempt, oldest first. */
export function buildTimeline(call: OperationSummary, entries: Entry[]): TimelineEvent[] {
  // Within one millisecond, what can only follow the end goes after it.
  const followsEnd = ({ action, code }: Entry): boolean =>
    action === 'notice' || code === 'replayed' || HTTP_STATUS[code] === 409;
  const events = (after: boolean): TimelineEvent[] =>
    entries.filter((entry) => followsEnd(entry) === after).map((entry) => fromEntry(entry, call));
  return [
    ...transition(call.createdAt, 'called', 'Called by the model', 'neutral'),
    ...transition(call.deferredAt, 'deferred', 'Deferred', 'neutral'),
    ...events(false),
    ...settlement(call),
    ...events(true),
    ...transition(call.lateAt, 'late', 'Late outcome kept for the user and the model', 'warning'),
  ].sort((left, right) => Date.parse(left.at) - Date.parse(right.at));
}
