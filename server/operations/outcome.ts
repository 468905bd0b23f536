import type { Completion } from 'fermata-sdk/wire';
import { z } from 'zod';
import { cutToBytes } from '../json/cut';
import { isJsonObject } from '../json/exact';
import { parseFolded, unfold } from '../json/folded';
import { LIMITS } from '../limits';

/** An outcome as the routines take it. `modelOutput` is given only when the model is not to get the whole. */
export type StoredOutcome = { status: 'completed' | 'failed'; outcome: string; modelOutput?: string };

const projectionSchema = z.object({ omitKeys: z.array(z.unknown()) });

/** The result or the error. One that was left out is `null`. */
export function valueOf(completion: Completion): unknown {
  return (completion.status === 'completed' ? completion.result : completion.error) ?? null;
}

function without(result: Record<string, unknown>, keys: unknown[]): Record<string, unknown> {
  const omitted = new Set(keys);
  return Object.fromEntries(Object.entries(result).filter(([key]) => !omitted.has(key)));
}

/** The result itself, unless its `_sota` key says that the model is to see something else. */
function projectForModel(result: unknown): unknown {
  if (!isJsonObject(result) || !Object.hasOwn(result, '_sota')) return result;
  const directions = isJsonObject(result._sota) ? result._sota : {};
  if (Object.hasOwn(directions, 'modelOutput')) return directions.modelOutput;
  return without(result, [
    '_sota',
    ...unfold(projectionSchema.safeParse(directions.modelProjection).data?.omitKeys ?? []),
  ]);
}

export function toStored(completion: Completion): StoredOutcome {
  const value = valueOf(completion);
  const outcome = JSON.stringify(value);
  const projected = completion.status === 'completed' ? projectForModel(value) : { error: value };
  const modelOutput = cutToBytes(projected === value ? outcome : JSON.stringify(projected), LIMITS.modelResultBytes);
  return { status: completion.status, outcome, modelOutput: modelOutput === outcome ? undefined : modelOutput };
}

/** A result as the UI sees it. */
export function withoutDirections(result: unknown): unknown {
  return isJsonObject(result) && Object.hasOwn(result, '_sota') ? without(result, ['_sota']) : result;
}

/** A stored result as the UI sees it. */
export function shownResult(outcome: string): unknown {
  return withoutDirections(parseFolded(outcome));
}
