import type { InstalledTool, Toolset } from '../apps/types';
import { isJsonObject } from '../json/exact';
import { parseUntrusted } from '../json/untrusted';
import { LIMITS } from '../limits';
import type { RequestedCall } from '../model/types';
import { storableDetail } from '../operations/timeline';

/** A call that the model asked for. `input` is JSON text. With an `error` (JSON text too) it is never sent. */
export type PlannedCall = { id: string; tool?: InstalledTool; toolName: string; input: string; error?: string };

export function shownToolName(call: RequestedCall, tool: InstalledTool | undefined): string {
  return tool?.toolName ?? storableDetail(call.name);
}

function readInput(call: RequestedCall, tool: InstalledTool | undefined): { input: string; problem?: string } {
  // Models leave out the arguments of a tool that takes none.
  const text = call.text.trim() || '{}';
  const parsed = parseUntrusted(text);
  if (!parsed.ok) return { input: JSON.stringify(text), problem: `The input ${parsed.problem}.` };
  // Written afresh, so that the app cannot read a repeated key differently from the schema check.
  const input = JSON.stringify(parsed.value);
  if (!isJsonObject(parsed.value)) return { input, problem: 'The input must be a JSON object.' };
  const mismatch = tool?.checkInput(parsed.value);
  return { input, problem: mismatch && `The input does not fit the tool's schema: ${mismatch}` };
}

/** `position` counts the step's calls from 0. */
export function planCall(toolset: Toolset, call: RequestedCall, id: string, position: number): PlannedCall {
  const tool = toolset.byName.get(call.name);
  const { input, problem } = readInput(call, tool);
  const planned = { id, tool, toolName: shownToolName(call, tool), input };
  const refuse = (code: string, message: string): PlannedCall => ({
    ...planned,
    error: JSON.stringify({ code, message }),
  });
  if (position >= LIMITS.callsPerStep) {
    return refuse('too_many_tool_calls', `A step can make ${LIMITS.callsPerStep} calls. This one was not sent.`);
  }
  if (!tool) return refuse('unknown_tool', `There is no tool named ${planned.toolName}.`);
  return problem ? refuse('invalid_input', problem) : planned;
}
