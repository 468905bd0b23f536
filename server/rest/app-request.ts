import { operationIdSchema } from 'fermata-sdk/wire';
import type { IncomingMessage } from 'node:http';
import type { z } from 'zod';
import { parseFolded } from '../json/folded';
import { describeIssues } from '../json/issues';
import { parseUntrusted } from '../json/untrusted';
import { LIMITS } from '../limits';
import { withPlainSeconds } from '../operations/data';
import { AppRequestError } from '../operations/errors';
import { readBody } from './io';

/** A refusal that no routine has seen, and so has yet to be put on the call's timeline. */
export class MalformedRequest extends AppRequestError {
  constructor(code: 'invalid_request' | 'invalid_token' | 'payload_too_large', message: string) {
    super(code, { message });
  }
}

const utf8 = new TextDecoder('utf-8', { fatal: true });

function narrow<T>(schema: z.ZodType<T>, value: unknown, name: string): T {
  const parsed = schema.safeParse(value);
  if (!parsed.success) throw new MalformedRequest('invalid_request', `${describeIssues(parsed.error, name)}.`);
  return parsed.data;
}

function decoded(decode: () => string, problem: string): string {
  try {
    return decode();
  } catch {
    throw new MalformedRequest('invalid_request', problem);
  }
}

export function readOperationId(segment: string): string {
  const id = decoded(() => decodeURIComponent(segment), 'The operation id in the URL must be percent-encoded UTF-8.');
  return narrow(operationIdSchema, id, 'operationId');
}

export async function readJson<T>(request: IncomingMessage, schema: z.ZodType<T>): Promise<T> {
  const bytes = await readBody(request, LIMITS.bodyBytes);
  if (!bytes) {
    throw new MalformedRequest(
      'payload_too_large',
      `The body is over the limit of ${LIMITS.bodyBytes} bytes (8 MiB). Send less.`,
    );
  }
  const body = parseUntrusted(
    decoded(() => utf8.decode(bytes), 'The body must be UTF-8.'),
    1,
    parseFolded,
  );
  if (!body.ok) throw new MalformedRequest('invalid_request', `The body ${body.problem}.`);
  return narrow(schema, withPlainSeconds(body.value), 'body');
}
