import { completionSchema, endedEventSchema, operationStatusSchema } from 'fermata-sdk/wire';
import { z } from 'zod';
import { parseFolded } from '../json/folded';
import { shownResult, withoutDirections } from '../operations/outcome';
import type { CallStatus, Outcome, ToolPartView, ToolState } from './types';

/** What `call_row` gives. `input` is missing when the reply had no room for the large fields. */
export const callRowSchema = z.object({
  toolCallId: z.string(),
  toolName: z.string(),
  appId: z.string().nullable().default(null),
  installationId: z.string().nullable().default(null),
  status: z.enum([...operationStatusSchema.options, 'running']),
  operationId: z.string().optional(),
  endReason: z.enum([...endedEventSchema.shape.reason.options, 'no_answer']).optional(),
  createdAt: z.string(),
  expiresAt: z.string().optional(),
  settledAt: z.string().optional(),
  data: z.string().optional(),
  input: z.string().optional(),
  outcome: z.string().optional(),
  lateOutcome: z.string().optional(),
});

const STATES: Record<CallStatus, ToolState> = {
  running: 'input-available',
  pending: 'output-pending',
  completed: 'output-available',
  failed: 'output-error',
  cancelled: 'output-error',
  expired: 'output-error',
};

function shownLateOutcome(text: string): Outcome {
  const late = completionSchema.parse(parseFolded(text));
  return late.status === 'completed'
    ? { status: 'completed', result: withoutDirections(late.result) }
    : { status: 'failed', error: late.error };
}

export function toToolPart({
  data,
  input,
  outcome,
  lateOutcome,
  ...call
}: z.infer<typeof callRowSchema>): ToolPartView {
  const part: ToolPartView = { type: 'tool', state: STATES[call.status], ...call };
  if (input === undefined) part.omitted = true;
  else part.input = parseFolded(input);
  if (data !== undefined) part.data = parseFolded(data);
  if (lateOutcome !== undefined) part.lateOutcome = shownLateOutcome(lateOutcome);
  if (outcome !== undefined && call.status === 'completed') part.result = shownResult(outcome);
  else if (outcome !== undefined) part.error = parseFolded(outcome);
  return part;
}
