import type { ErrorCode, OperationStatus } from './wire.js';

/** Core's codes, and two for when Core did not answer. The last member leaves room for codes that Core may add. */
export type FermataErrorCode = ErrorCode | 'unreachable' | 'unexpected_reply' | (string & {});

type Details = { httpStatus?: number; retryAfterSeconds?: number; cause?: unknown };

/** Core refused a request, or could not be asked. */
export class FermataError extends Error {
  override name = 'FermataError';
  readonly httpStatus?: number;
  readonly retryAfterSeconds?: number;

  constructor(
    readonly code: FermataErrorCode,
    message: string,
    { httpStatus, retryAfterSeconds, ...options }: Details = {},
  ) {
    super(message, options);
    this.httpStatus = httpStatus;
    this.retryAfterSeconds = retryAfterSeconds;
  }
}

/** Core was down, busy or out of reach. The request may have been committed; sending it again is safe. */
export class UnavailableError extends FermataError {
  override name = 'UnavailableError';
}

/** The operation had already ended another way. No retry can change that. */
export class OperationEndedError extends FermataError {
  override name = 'OperationEndedError';

  constructor(
    code: FermataErrorCode,
    message: string,
    readonly operationStatus?: OperationStatus,
    /** Why Core ended it, if it did: as in the ended event. */
    readonly reason?: string,
  ) {
    super(code, message, { httpStatus: 409 });
  }
}

/** The app turns a request down. The model, or the user who pressed a button, is shown the message. */
export class AppError extends Error {
  override name = 'AppError';

  constructor(
    readonly code: string,
    message: string,
    readonly httpStatus = 400,
  ) {
    super(message);
  }

  toResponse(): Response {
    return Response.json({ code: this.code, message: this.message }, { status: this.httpStatus });
  }
}
