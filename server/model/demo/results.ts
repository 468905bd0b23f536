import { isJsonObject } from '../../json/exact';
import { parseUntrusted } from '../../json/untrusted';
import type { OfferedTool, SettledCall, Turn } from '../types';
import { code, codeBlock, plain, showValue } from './markdown';
import { PHRASES, type Phrases } from './phrases';

type Tools = readonly OfferedTool[];

const nameOf = ({ name }: SettledCall, tools: Tools): string =>
  code(tools.find((tool) => tool.name === name)?.toolName ?? name);

function fieldsOf(value: unknown): Record<string, unknown> {
  return isJsonObject(value) ? value : {};
}

/** A value's own sentence follows the headline, and its other fields go below. */
function report(headline: string, value: unknown, phrases: Phrases): string {
  const entries = Object.entries(fieldsOf(value));
  const sentence = entries.find(([key, item]) => ['summary', 'message'].includes(key) && typeof item === 'string');
  if (!sentence) return `${headline}\n\n${showValue(value, phrases)}`;
  const rest = entries.filter((entry) => entry !== sentence);
  const details = rest.some(([key]) => key !== 'code') ? `\n\n${showValue(Object.fromEntries(rest), phrases)}` : '';
  return `${headline} ${plain(String(sentence[1]))}${details}`;
}

export function describeResult(call: SettledCall, tools: Tools, phrases: Phrases): string {
  const tool = nameOf(call, tools);
  const headline = call.isError ? phrases.failed(tool) : phrases.completed(tool);
  const parsed = parseUntrusted(call.output);
  // A result that was cut is no longer JSON.
  if (!parsed.ok) return `${headline}\n\n${codeBlock('text', call.output)}`;
  if (!call.isError) return report(headline, parsed.value, phrases);
  const { error = parsed.value } = fieldsOf(parsed.value);
  const { code: errorCode } = fieldsOf(error);
  if (errorCode === 'operation_cancelled') return report(phrases.cancelled(tool), error, phrases);
  return report(errorCode === 'operation_expired' ? phrases.expired(tool) : headline, error, phrases);
}

function describeLateOutcome(call: SettledCall, tools: Tools, phrases: Phrases): string | undefined {
  if (!call.isError || !call.output.includes('"lateOutcome"')) return undefined;
  const parsed = parseUntrusted(call.output);
  const outcome = fieldsOf(parsed.ok && parsed.value).lateOutcome;
  if (!isJsonObject(outcome)) return undefined;
  const failed = outcome.status === 'failed';
  const headline = (failed ? phrases.lateFailed : phrases.lateCompleted)(nameOf(call, tools));
  const value = failed ? outcome.error : outcome.result;
  return value === undefined ? headline : report(headline, value, phrases);
}

/** The late outcomes that no later answer has told of, in any language. */
export function untoldLateOutcomes(turns: Turn[], tools: Tools, phrases: Phrases): string[] {
  let untold: SettledCall[] = [];
  for (const part of turns.flatMap((turn) => (turn.role === 'assistant' ? turn.parts : []))) {
    if (part.type === 'tool') {
      if (describeLateOutcome(part, tools, phrases)) untold.push(part);
    } else {
      const tells = (call: SettledCall): boolean =>
        Object.values(PHRASES).some((each) => part.text.includes(describeLateOutcome(call, tools, each) ?? ''));
      untold = untold.filter((call) => !tells(call));
    }
  }
  return untold.flatMap((call) => describeLateOutcome(call, tools, phrases) ?? []);
}
