import { operationIdSchema } from 'fermata-sdk/wire';
import type { IncomingMessage } from 'node:http';
import type { z } from 'zod';
import { parseFolded } from '../json/folded';
import { describeIssues } from '../json/issues';
import { parseUntrusted } from '../json/untrusted';
import { decodeUtf8 } from '../json/utf8';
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

function narrow<T>(schema: z.ZodType<T>, value: unknown, name: string): T {
  const parsed = schema.safeParse(value);
  if (!parsed.success) throw new MalformedRequest('invalid_request', `${describeIssues(parsed.error, name)}.`);
  return parsed.data;
}

function decodeSegment(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    throw new MalformedRequest('invalid_request', 'The operation id in the URL must be percent-encoded UTF-8.');
  }
}

export function readOperationId(segment: string): string {
  return narrow(operationIdSchema, decodeSegment(segment), 'operationId');
}

export async function readBytes(request: IncomingMessage): Promise<Buffer> {
  const bytes = await readBody(request, LIMITS.bodyBytes);
  if (bytes) return bytes;
  throw new MalformedRequest(
    'payload_too_large',
    `The body is over the limit of ${LIMITS.bodyBytes} bytes (8 MiB). Send less.`,
  );
}

export function parseJson<T>(bytes: Buffer, schema: z.ZodType<T>): T {
  const text = decodeUtf8(bytes);
  if (text === undefined) throw new MalformedRequest('invalid_request', 'The body must be UTF-8.');
  const body = parseUntrusted(text, 1, parseFolded);
  if (!body.ok) throw new MalformedRequest('invalid_request', `The body ${body.problem}.`);
  return narrow(schema, withPlainSeconds(body.value), 'body');
}
