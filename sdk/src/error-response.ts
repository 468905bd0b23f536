import { AppError, FermataError, OperationEndedError, UnavailableError } from './errors.js';

function asAppError(error: unknown): AppError {
  if (error instanceof AppError) return error;
  if (error instanceof OperationEndedError) {
    return new AppError(error.code, `This request has already ended (${error.operationStatus ?? error.code}).`, 409);
  }
  console.error(error);
  if (error instanceof UnavailableError) return new AppError('unavailable', `${error.message} Try again.`, 503);
  // Core passes on a tool's code and message only with a 4xx, and this one says what to fix.
  if (error instanceof FermataError) return new AppError(error.code, error.message, 424);
  return new AppError('app_failed', 'The app failed. Its log has the cause.', 500);
}

/** The `{ code, message }` reply for anything that a handler threw. Faults are logged; their text stays in the app. */
export function errorResponse(error: unknown): Response {
  return asAppError(error).toResponse();
}
