import { deferralSchema, operationIdSchema } from 'fermata-sdk/wire';
import { z } from 'zod';
import type { AppReply } from '../apps/client';
import type { InstalledTool } from '../apps/types';
import { isJsonObject } from '../json/exact';
import { parseFolded } from '../json/folded';
import { describeIssues } from '../json/issues';
import { parseUntrusted } from '../json/untrusted';
import { LIMITS } from '../limits';
import { storeData, withPlainSeconds } from './data';
import { type StoredOutcome, toStored } from './outcome';
import { storableDetail } from './timeline';

/** What an app's reply to a tool call means, as the routine that records it and that routine's arguments. */
export type Answer =
  | {
      routine: 'register_operation';
      args: { operationId?: string; data?: string; expiresInSeconds?: number; problem?: string };
    }
  | { routine: 'record_answer'; args: StoredOutcome & { reason?: 'timeout' | 'no_answer'; runError?: string } };

const optionalText = z.string().min(1).optional().catch(undefined);
const appErrorSchema = z.object({ code: optionalText, message: optionalText }).catch({});
const namedIdSchema = z.object({ operationId: operationIdSchema });

function deferral(fields: unknown): Answer {
  const parsed = deferralSchema.safeParse(withPlainSeconds(fields));
  if (!parsed.success) {
    const problem = storableDetail(describeIssues(parsed.error, 'deferredToolResult'));
    return { routine: 'register_operation', args: { ...namedIdSchema.safeParse(fields).data, problem } };
  }
  const { text, problem } = storeData(parsed.data.data);
  return { routine: 'register_operation', args: { ...parsed.data, data: text, problem } };
}

function refusedByApp(status: number, text: string): Answer {
  const body = parseUntrusted(text, 0, parseFolded);
  const { code = 'tool_failed', message = `The app refused the call with HTTP ${status}.` } = appErrorSchema.parse(
    body.ok ? body.value : undefined,
  );
  return { routine: 'record_answer', args: toStored({ status: 'failed', error: { code, message } }) };
}

/** The app gave no usable answer, so what it did is unknown. */
function noAnswer(tool: InstalledTool, code: string, cause: string): Answer {
  const error = { code, message: `${cause} The action may still have happened.` };
  const runError = { code, message: `The tool ${tool.toolName} failed. ${cause}` };
  return {
    routine: 'record_answer',
    args: {
      ...toStored({ status: 'failed', error }),
      reason: code === 'tool_timeout' ? 'timeout' : 'no_answer',
      runError: tool.failureMode === 'abort' ? JSON.stringify(runError) : undefined,
    },
  };
}

function answered(tool: InstalledTool, { status, text, notUtf8 }: Extract<AppReply, { kind: 'answered' }>): Answer {
  if (status >= 400 && status < 500) return refusedByApp(status, text);
  if (status >= 500) return noAnswer(tool, 'tool_failed', `The app answered with HTTP ${status}.`);
  if (status >= 300) return noAnswer(tool, 'tool_failed', `The app answered with a redirect (HTTP ${status}).`);
  if (notUtf8) return noAnswer(tool, 'tool_failed', "The app's answer is not UTF-8.");
  const body = parseUntrusted(text, 0, parseFolded);
  if (!body.ok) return noAnswer(tool, 'tool_failed', `The app's answer ${body.problem}.`);
  const directions = isJsonObject(body.value) ? body.value._sota : undefined;
  // Many serialisers write a field that is not set as null.
  const deferred = isJsonObject(directions) ? (directions.deferredToolResult ?? undefined) : undefined;
  if (deferred !== undefined) return deferral(deferred);
  return { routine: 'record_answer', args: toStored({ status: 'completed', result: body.value }) };
}

export function readAnswer(tool: InstalledTool, reply: AppReply): Answer {
  switch (reply.kind) {
    case 'answered':
      return answered(tool, reply);
    case 'too_large':
      return noAnswer(tool, 'tool_failed', `The app's answer is larger than the limit of ${LIMITS.bodyBytes} bytes.`);
    case 'timeout':
      return noAnswer(tool, 'tool_timeout', `The app did not answer within ${tool.timeoutMs} ms.`);
    case 'unreachable':
      return noAnswer(tool, 'tool_unreachable', `The app could not be reached (${reply.cause}).`);
  }
}
