import { MissingRefError, type ValidateFunction } from 'ajv';
import type { Draft, JsonSchema, StoredSchema } from '../definition';
import { compileSchema, createAjv } from './compile';
import { OVERRAN, withinTime } from './time-limit';

const COMPILE_MS = 5000;

const META_SCHEMAS: Record<Draft, string> = {
  '2020-12': 'https://json-schema.org/draft/2020-12/schema',
  'draft-07': 'http://json-schema.org/draft-07/schema',
};

/** Constants, compiled on first use because that takes tens of milliseconds. */
const metaValidators: Partial<Record<Draft, ValidateFunction>> = {};

function violation(schema: JsonSchema, draft: Draft): string | undefined {
  const validate = (metaValidators[draft] ??= createAjv(draft).compile({ $ref: META_SCHEMAS[draft] }));
  const [error] = validate(schema) ? [] : (validate.errors ?? []);
  if (!error) return undefined;
  const allowed = error.keyword === 'enum' ? `: ${(error.params.allowedValues as string[]).join(', ')}` : '';
  return `is not a valid JSON Schema (${draft}): ${error.instancePath} ${error.message}${allowed}`;
}

function candidateDrafts({ $schema }: JsonSchema): Draft[] {
  if ($schema === undefined) return ['2020-12', 'draft-07'];
  const address = typeof $schema === 'string' ? $schema.replace(/^https?:\/\/json-schema\.org\/|\/schema#?$/g, '') : '';
  if (address === 'draft/2020-12') return ['2020-12'];
  return address === 'draft-07' ? ['draft-07'] : [];
}

function compileProblem(stored: StoredSchema): string | undefined {
  try {
    // The trial run finds a `$ref` that leads back to itself without going deeper into the value.
    const outcome = withinTime(COMPILE_MS, () => compileSchema(stored)({}));
    return outcome === OVERRAN ? 'is too complex: checking an empty object against it does not finish' : undefined;
  } catch (error) {
    if (error instanceof MissingRefError) {
      return `has a $ref to ${error.missingRef}, which is not in the schema (Fermata reads no other file or URL for it)`;
    }
    if (error instanceof RangeError) return 'has a $ref that leads back to itself without end';
    return `is not a usable JSON Schema: ${(error as Error).message}`;
  }
}

/** The schema with its draft, or what is wrong with it, worded to follow its name. */
export function checkSchema(schema: JsonSchema): StoredSchema | string {
  const drafts = candidateDrafts(schema);
  const draft = drafts.find((candidate) => !violation(schema, candidate));
  if (draft) return compileProblem({ draft, schema }) ?? { draft, schema };
  return (
    (drafts[0] && violation(schema, drafts[0])) ??
    `has the $schema ${JSON.stringify(schema.$schema)}, but must be draft 2020-12 or draft-07`
  );
}
