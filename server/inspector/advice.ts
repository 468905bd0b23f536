import type { EndReason } from '../conversations/types';
import type { OperationSummary } from './types';

export type Attempt = { action: string; code: string; operationId: string | null; tokenOf: string | null };

const COMPLETE_GRANT = 'core.app-operations.complete';
const JOB_GRANT = 'core.tokens.issueJobCallback';

export const addGrant = (grant: string = COMPLETE_GRANT): string =>
  `Add { tool: ${grant}, scope: write } to coreToolGrants in the manifest, and install the app again.`;

export const GET_A_JOB_TOKEN =
  'To wait longer than the delegated token lives, exchange it at POST /v1/tokens/job-callback while handling the tool call, and complete with the job token.';

export const ADD_JOB_GRANT = `To wait longer, the app needs a job token. ${addGrant(JOB_GRANT)}`;

const OWN_TOKEN =
  'A token works only for the tool call that it came with. Store one with each operation, not one for the app.';

const UNDO = 'Do not retry. If the action went through, undo it or tell the user.';

function notFound(named: string | null, { operationId, status }: OperationSummary): string {
  if (operationId === null && status !== 'running') {
    return 'This call never deferred. The tool must answer with { "_sota": { "deferredToolResult": { "operationId": … } } } before the id can be used.';
  }
  if (named === null || operationId === null || named === operationId) {
    return 'The request arrived before the tool had answered with its deferral. Answer the tool call first, and retry a 404 with backoff.';
  }
  if (named === encodeURIComponent(operationId)) return 'The id was percent-encoded twice. Encode it once in the URL.';
  if (named.toLowerCase() === operationId.toLowerCase()) return `Ids are case-sensitive: use “${operationId}”.`;
  return `Put the id from the deferral, “${operationId}”, in the URL, percent-encoded.`;
}

/** What the app's author should change so that this request is not refused. */
export function adviceFor({ action, code, operationId, tokenOf }: Attempt, call: OperationSummary): string | undefined {
  if (tokenOf !== null) return OWN_TOKEN;
  const exchange = action === 'exchange';
  switch (code) {
    case 'invalid_request':
      if (exchange)
        return 'Send { "jobId": "…" }, with an optional ttlSeconds of at most 90 days. A call can have 10 job tokens.';
      if (action === 'progress') return 'Send a JSON object with data, a positive expiresInSeconds, or both.';
      if (action === 'status') return 'Percent-encode the operation id in the URL.';
      return 'Send { "status": "completed", "result": … } or { "status": "failed", "error": … } as JSON, with the id percent-encoded in the URL.';
    case 'invalid_token':
      return exchange
        ? 'Exchange the delegated token from the x-sota-core-token header. A job token cannot be exchanged again.'
        : 'Send a job token together with the job id that it was issued for, in the x-sota-job-id header.';
    case 'token_expired':
      return exchange
        ? 'Exchange the delegated token as soon as the tool call arrives: it lives a minute at most.'
        : `${GET_A_JOB_TOKEN} If this was a job token, ask for a longer ttlSeconds.`;
    case 'grant_missing':
      return addGrant(exchange ? JOB_GRANT : COMPLETE_GRANT);
    case 'deferral_not_granted':
      return addGrant();
    case 'token_mismatch':
      return OWN_TOKEN;
    case 'app_operation_not_found':
      return notFound(operationId, call);
    case 'app_operation_conflict':
      if (action !== 'complete') return 'The operation has settled, so there is nothing more to send for it.';
      return 'The first outcome stands. A retry must send the same JSON, so keep timestamps and random values fixed between tries.';
    case 'operation_cancelled':
    case 'operation_expired':
      return `${UNDO} To learn of an end in time, handle app-operation.ended, or read the status before acting.`;
    case 'payload_too_large':
      return action === 'progress'
        ? 'Keep data under 64 KiB.'
        : 'Keep the body under 8 MiB: send a summary and a link in place of the content.';
    case 'rate_limited':
    case 'unavailable':
      return 'Send the same request again after the seconds given in Retry-After.';
    case 'deferral_invalid':
      return 'Give an operationId of 1–200 characters with no control characters, data under 64 KiB, and a positive expiresInSeconds if any.';
    case 'operation_id_conflict':
      return 'Another call of this installation has that id, and ids are never reused. Make a new one for each call, for example from context.toolCallId.';
    default:
      return undefined;
  }
}

export const NOTICE_ADVICE =
  "Make the manifest's app-operation.ended route answer 2xx. Core retries for a day, and you can resend the notice.";

/** Why Core ended a call, and what its app could do about it. */
export const END_REASONS: Record<EndReason, { cause: string; advice?: string }> = {
  stopped: { cause: 'The user stopped the run' },
  steered: { cause: 'The user steered the run with a new message' },
  dismissed: { cause: 'The user or an admin dismissed it' },
  deleted: { cause: 'The user deleted the conversation' },
  uninstalled: { cause: 'The app was uninstalled' },
  deadline: {
    cause: "The app's own deadline passed",
    advice: 'Raise expiresInSeconds in the deferral, or move the deadline with a progress request.',
  },
  tokens_expired: {
    cause: 'The last token that could complete it ran out',
    advice: 'Ask for a job token with a longer ttlSeconds.',
  },
  timeout: {
    cause: 'The tool did not answer within its timeoutMs',
    advice: 'Answer with the deferral first and do the slow work afterwards, or raise timeoutMs in the manifest.',
  },
  interrupted: {
    cause: 'The Fermata node that sent the call went away before the tool answered',
    advice: 'A call is never sent twice. Check in the app whether the action happened.',
  },
  deferral_refused: { cause: 'Core refused the deferral' },
  no_answer: {
    cause: 'The tool gave no usable answer',
    advice: 'Check that the app is running at its baseUrl, and that the route answers 2xx with JSON.',
  },
};
