import { Ajv, type Options, type ValidateFunction } from 'ajv';
import { Ajv2020 } from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import { isJsonObject } from '../../json/exact';
import type { Draft, JsonSchema, StoredSchema } from '../definition';
import { compareAsJson } from './equality';
import { divideAsDecimals } from './multiple-of';

/** Keywords whose values are data, and those whose keys are names that the author chose. */
const DATA_KEYWORDS = new Set(['const', 'enum', 'default', 'examples', 'dependentRequired']);
const MAP_KEYWORDS = new Set([
  'properties',
  'patternProperties',
  '$defs',
  'definitions',
  'dependentSchemas',
  'dependencies',
]);

/** Unicode mode refuses needless escapes such as `\_`, which other languages' engines accept. */
function compilePattern(pattern: string, flags: string): RegExp {
  try {
    return new RegExp(pattern, flags);
  } catch {
    return new RegExp(pattern);
  }
}

const OPTIONS: Options = {
  strict: false,
  logger: false,
  allErrors: true,
  validateSchema: false,
  inlineRefs: false,
  // Otherwise every object has a "constructor".
  ownProperties: true,
  code: { optimize: false, regExp: Object.assign(compilePattern, { code: 'compilePattern' }) },
};

export function createAjv(draft: Draft): Ajv | Ajv2020 {
  const ajv = draft === '2020-12' ? new Ajv2020(OPTIONS) : new Ajv(OPTIONS);
  ajv.removeKeyword('id');
  return ajv;
}

/** Rewrites, in place, the few things to which Ajv gives a meaning that JSON Schema does not. */
function adaptToAjv(node: unknown): void {
  if (Array.isArray(node)) return node.forEach(adaptToAjv);
  if (!isJsonObject(node)) return;
  for (const [keyword, value] of Object.entries(node)) {
    if (DATA_KEYWORDS.has(keyword)) continue;
    adaptToAjv(MAP_KEYWORDS.has(keyword) && isJsonObject(value) ? Object.values(value) : value);
  }
  // It would make validation return a promise, which is truthy.
  delete node.$async;
  if (node.nullable !== true || node.type === undefined) delete node.nullable;
  // Ajv skips a property of this name.
  if (isJsonObject(node.properties) && Object.hasOwn(node.properties, '__proto__')) {
    node.patternProperties = { ...(node.patternProperties as JsonSchema), '^__proto__$': node.properties['__proto__'] };
  }
}

/** Each schema gets an Ajv of its own, so that two may have the same `$id` and neither can refer to the other. */
export function compileSchema({ draft, schema }: StoredSchema): ValidateFunction {
  const adapted = structuredClone(schema);
  adaptToAjv(adapted);
  const ajv = createAjv(draft);
  compareAsJson(ajv);
  divideAsDecimals(ajv);
  addFormats(ajv, { keywords: false });
  return ajv.compile(adapted);
}
