import type { ErrorCode, OperationStatus } from 'fermata-sdk/wire';

const MESSAGES: Record<ErrorCode, string> = {
  invalid_request: 'The request is malformed.',
  invalid_token:
    'Send the delegated token from the x-sota-core-token header, or a job token with its x-sota-job-id, as a bearer token.',
  token_expired:
    'This token has expired. To wait longer than a delegated token lives, exchange it at /v1/tokens/job-callback while it is valid.',
  grant_missing: 'Add the grant core.app-operations.complete:write to coreToolGrants, and install the app again.',
  token_mismatch:
    'This token is for another tool call. Use the one that came with the call that deferred this operation.',
  app_operation_not_found:
    'This installation has no such operation. If the tool has yet to answer, retry shortly; otherwise check the id against the one that it deferred with.',
  app_operation_conflict: 'The operation has already settled, and its first outcome stands. Do not retry.',
  operation_cancelled: 'The operation was cancelled. Do not retry, and undo the action if you can.',
  operation_expired: 'The operation has expired. Do not retry, and undo the action if you can.',
  payload_too_large: 'The body is too large.',
  rate_limited: 'Too many requests with a bad token. Check the token, and retry after the time in Retry-After.',
  unavailable: 'Fermata cannot reach its database. Send the same request again after the time in Retry-After.',
};

type Details = { message?: string; status?: OperationStatus; reason?: string; retryAfterSeconds?: number };

/** An app's request that gets one of the protocol's error codes. The message says what to do. */
export class AppRequestError extends Error {
  constructor(
    readonly code: ErrorCode,
    readonly details: Details = {},
  ) {
    super(details.message ?? MESSAGES[code]);
  }
}

export function isErrorCode(verdict: string): verdict is ErrorCode {
  return Object.hasOwn(MESSAGES, verdict);
}
