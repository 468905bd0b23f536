import type { z } from 'zod';
import { FermataError, OperationEndedError, UnavailableError } from './errors.js';
import { parseAs } from './json.js';
import { errorReplySchema } from './wire.js';

/** `Retry-After` is seconds from Core, but may be a date from a proxy in front of it. */
function retryAfterSeconds({ headers }: Response): number | undefined {
  const value = headers.get('retry-after') ?? '';
  const seconds = /^\d+$/.test(value) ? Number(value) : (Date.parse(value) - Date.now()) / 1000;
  return seconds >= 0 ? seconds : undefined;
}

function refusalOf(url: string, response: Response, text: string): FermataError {
  const httpStatus = response.status;
  const { code, message, status, reason } = parseAs(errorReplySchema, text) ?? {
    code: 'unexpected_reply',
    message: `${url} answered ${httpStatus} with a body that is not Fermata's. Check coreUrl, and any proxy in between.`,
  };
  if (httpStatus === 429 || httpStatus >= 500) {
    return new UnavailableError(code, message, { httpStatus, retryAfterSeconds: retryAfterSeconds(response) });
  }
  if (httpStatus === 409) return new OperationEndedError(code, message, status, reason);
  return new FermataError(code, message, { httpStatus });
}

/** One request to Core, and its reply or the typed error. */
export async function askCore<T>(url: string, init: RequestInit, replySchema: z.ZodType<T>): Promise<T> {
  let response: Response;
  let text: string;
  try {
    response = await fetch(url, { ...init, redirect: 'manual' });
    text = await response.text();
  } catch (cause) {
    throw new UnavailableError('unreachable', `Fermata did not answer at ${new URL(url).origin}.`, { cause });
  }
  const reply = response.ok ? parseAs(replySchema, text) : undefined;
  if (reply === undefined) throw refusalOf(url, response, text);
  return reply;
}
