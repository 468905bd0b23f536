import { z } from 'zod';
import type { ToolPartView } from '@/server/conversations/types';
import type { ToolResult } from './protocol';

const errorTextSchema = z.union([z.string(), z.object({ message: z.string() }).transform((error) => error.message)]);

/** A tool part as an app's view expects it. */
export function toolResultOf(part: ToolPartView): ToolResult {
  const { state, toolCallId, toolName, input, operationId, data, result, error } = part;
  const call = { state, toolCallId, toolName, input, ...(operationId !== undefined && { operationId, data }) };
  if (state === 'output-available') return { ...call, result, output: result };
  if (state !== 'output-error') return call;
  return {
    ...call,
    errorText: errorTextSchema.safeParse(error).data ?? JSON.stringify(error ?? undefined),
  };
}
