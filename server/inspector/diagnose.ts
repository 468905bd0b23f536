import { z } from 'zod';
import { ADD_JOB_GRANT, addGrant, END_REASONS, GET_A_JOB_TOKEN } from './advice';
import { requestName } from './timeline';
import type { CallReport, Diagnosis, TimelineEvent } from './types';

type Facts = Pick<
  CallReport,
  'toolCallId' | 'run' | 'status' | 'operationId' | 'endReason' | 'lateAt' | 'timeline' | 'tokens' | 'installation'
> & {
  /** JSON text: the error of a failed call, unless it is large. */
  shortError: string | null;
};

const UNTRACEABLE =
  'If the app says that it sent one, check its Core URL and its token: a request with a missing or forged token, or with the invocation token, gets a 401 and cannot be traced to a call.';

const messageSchema = z.union([z.string(), z.object({ message: z.string() }).transform(({ message }) => message)]);

/** Ends a sentence with the error's own message, if it has one that fits on a line or two. */
function saying({ shortError }: Facts): string {
  const message = shortError && messageSchema.safeParse(JSON.parse(shortError)).data;
  return message && message.length <= 300 ? `: “${message}”` : '.';
}

/** The refused request that best explains why the call has no completion. A 409 is the end's effect, not its cause. */
function obstacle({ timeline, tokens }: Facts): TimelineEvent | undefined {
  const refused = timeline.filter((event) => event.refused && event.httpStatus !== 409);
  const latest = (action: string): TimelineEvent | undefined =>
    refused.filter((event) => event.action === action).sort((a, b) => b.lastAt.localeCompare(a.lastAt))[0];
  return latest('deferral') ?? latest('complete') ?? (tokens.jobs.length === 0 ? latest('exchange') : undefined);
}

function blame(
  lead: string,
  { action, code, httpStatus, operationId, tokenOf, count, detail, advice }: TimelineEvent,
): Diagnosis {
  const request = `${requestName(action).toLowerCase()}${operationId ? ` for “${operationId}”` : ''}${tokenOf ? ", sent with another call's token," : ''}`;
  const verdict = `${count > 1 ? `${count} times ` : ''}with ${httpStatus ? `${httpStatus} ` : ''}${code}`;
  return {
    tone: 'bad',
    summary: `${lead}: the app's ${request} was refused ${verdict}.`,
    advice: detail ? `Cause: ${detail.replace(/\.?$/, '.')} ${advice ?? ''}` : advice,
  };
}

function jobTokenAdvice({ tokens, installation }: Facts): string | undefined {
  if (tokens.jobs.length > 0) return undefined;
  return installation?.mayIssueJobs ? GET_A_JOB_TOKEN : ADD_JOB_GRANT;
}

function whilePending(facts: Facts): Diagnosis {
  const refusal = obstacle(facts);
  if (refusal) return blame('Still pending', refusal);
  if (!facts.installation?.mayComplete) {
    return { tone: 'bad', summary: 'Pending, but the app has lost the grant to complete it.', advice: addGrant() };
  }
  const advice = jobTokenAdvice(facts);
  return advice
    ? { tone: 'warning', summary: 'Pending with no job token: it expires with its delegated token.', advice }
    : { tone: 'neutral', summary: 'Waiting for the app: no completion has reached Core.', advice: UNTRACEABLE };
}

function afterCoreEnded(facts: Facts, reason: NonNullable<Facts['endReason']>): Diagnosis {
  const refusal = obstacle(facts);
  const late = facts.lateAt ? " The app's outcome came afterwards, so the action may have happened." : '';
  if (refusal && (facts.status === 'refused' || facts.status === 'expired')) {
    const diagnosis = blame(facts.status === 'refused' ? 'Never registered' : 'Expired', refusal);
    return { ...diagnosis, summary: diagnosis.summary + late };
  }
  const noJobToken = reason === 'tokens_expired' ? jobTokenAdvice(facts) : undefined;
  const { cause, advice } = noJobToken
    ? { cause: 'The delegated token ran out, and the app had taken no job token', advice: noJobToken }
    : END_REASONS[reason];
  return {
    tone: advice ? 'bad' : 'warning',
    summary: `${cause}${reason === 'no_answer' ? saying(facts) : '.'}${late}`,
    advice: advice ?? facts.timeline.findLast((event) => event.refused)?.advice,
  };
}

/** Why the user has seen no answer although this call has its result. */
function holdUp({ run, toolCallId }: Facts): string | undefined {
  if (run.status === 'failed')
    return 'The run has failed since. The outcome is stored, and the user can retry the run.';
  const step = run.steps.find(({ calls }) => calls.some((call) => call.toolCallId === toolCallId));
  const open = step?.calls.filter(({ settledAt }) => settledAt === null).length;
  if (!open) return undefined;
  return `The model goes on when its whole step has settled: ${open === 1 ? '1 other call has' : `${open} other calls have`} not.`;
}

function afterAppSettled(facts: Facts): Diagnosis {
  const failed = facts.status !== 'completed';
  if (facts.operationId === null) {
    const refusal = facts.timeline.findLast((event) => event.refused && event.action === 'complete');
    if (refusal) return blame('Never deferred', refusal);
    return failed
      ? { tone: 'bad', summary: `The call failed without deferring${saying(facts)}` }
      : { tone: 'good', summary: 'The tool answered at once, without deferring.' };
  }
  const verdict = failed ? 'The app reported a failure' : 'The app completed it';
  const conflict = facts.timeline.find(
    ({ action, code }) => action === 'complete' && code === 'app_operation_conflict',
  );
  if (conflict) {
    return {
      tone: 'warning',
      summary: `${verdict}, then sent another outcome, which was refused.`,
      advice: conflict.advice,
    };
  }
  return { tone: failed ? 'bad' : 'good', summary: verdict + saying(facts), advice: holdUp(facts) };
}

/** One line on where the call stands and why. */
export function diagnose(facts: Facts): Diagnosis {
  if (facts.status === 'running') return { tone: 'neutral', summary: 'The app has not answered the tool call yet.' };
  if (facts.status === 'pending') return whilePending(facts);
  return facts.endReason ? afterCoreEnded(facts, facts.endReason) : afterAppSettled(facts);
}
