import type { LanguageModelV3FunctionTool } from '@ai-sdk/provider';
import { isJsonObject } from '../json/exact';
import type { OfferedTool } from './types';

type Schema = Record<string, unknown>;

export type Toolset = { tools: LanguageModelV3FunctionTool[]; bytes: number };

const COMBINATORS = ['allOf', 'anyOf', 'oneOf'];
const REFUSED_AT_ROOT = [...COMBINATORS, '$ref', 'not', 'enum', 'const'];
const HOLDS_SCHEMAS = new Set([...COMBINATORS, 'items', 'prefixItems', 'additionalItems', 'additionalProperties']);
const NAMES_SCHEMAS = new Set(['properties', 'patternProperties', '$defs', 'definitions']);

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const schemaOf = (value: unknown): Schema => (isJsonObject(value) ? value : {});

function mapValues(object: Schema, change: (value: unknown, key: string) => unknown): Schema {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));
}

/** Anthropic refuses draft-07's tuples, and OpenAI an array without `items`. */
function withPortableArrays(node: unknown): unknown {
  if (Array.isArray(node)) return node.map(withPortableArrays);
  if (!isJsonObject(node)) return node;
  const schema = mapValues(node, (value, keyword) => {
    if (NAMES_SCHEMAS.has(keyword)) return mapValues(schemaOf(value), withPortableArrays);
    return HOLDS_SCHEMAS.has(keyword) ? withPortableArrays(value) : value;
  });
  if (Array.isArray(schema.items)) {
    const { items, additionalItems, ...rest } = schema;
    return { ...rest, prefixItems: items, items: additionalItems ?? {} };
  }
  return [schema.type].flat().includes('array') ? { ...schema, items: schema.items ?? {} } : schema;
}

function resolve(root: Schema, reference: unknown): unknown {
  if (typeof reference !== 'string' || !reference.startsWith('#/')) return undefined;
  const keys = reference.slice(2).split('/');
  return keys.reduce<unknown>((node, key) => schemaOf(node)[key.replaceAll('~1', '/').replaceAll('~0', '~')], root);
}

/** The root and the schemas that it takes in through `$ref` and `keywords`. */
function branchesOf(root: Schema, keywords: string[]): Schema[] {
  const branches = new Set([root]);
  for (const branch of branches) {
    const linked = [resolve(root, branch.$ref), ...keywords.flatMap((keyword) => listOf(branch[keyword]))];
    linked.filter(isJsonObject).forEach((schema) => branches.add(schema));
  }
  return [...branches];
}

function mergedProperties(root: Schema): [string, unknown][] {
  const variants = Object.create(null) as Record<string, unknown[]>;
  for (const { properties } of branchesOf(root, COMBINATORS)) {
    for (const [name, schema] of Object.entries(schemaOf(properties))) (variants[name] ??= []).push(schema);
  }
  return Object.entries(variants).map(([name, anyOf]) => [name, anyOf.length === 1 ? anyOf[0] : { anyOf }]);
}

/**
 * Providers take only a plain object at a schema's root, and one tool that they refuse fails every request.
 * What cannot be said that way goes in the description. Calls are still checked against the app's own schema.
 */
function toFunctionTool(tool: OfferedTool, argumentName?: RegExp): LanguageModelV3FunctionTool {
  const root = schemaOf(withPortableArrays(tool.inputSchema));
  const everyProperty = mergedProperties(root);
  const properties = everyProperty.filter(([name]) => argumentName?.test(name) ?? true);
  const required = new Set(branchesOf(root, ['allOf']).flatMap((branch) => listOf(branch.required)));
  const kept = Object.entries(root).filter(([keyword]) => keyword !== '$schema' && !REFUSED_AT_ROOT.includes(keyword));
  const inputSchema: Schema = {
    ...Object.fromEntries(kept),
    type: 'object',
    properties: Object.fromEntries(properties),
  };
  if (required.size > 0) inputSchema.required = [...required];

  const lacksNames = properties.length < everyProperty.length;
  if (lacksNames) delete inputSchema.additionalProperties;
  const description =
    lacksNames || REFUSED_AT_ROOT.some((keyword) => keyword in root)
      ? `${tool.description}\n\nThe arguments must match this JSON Schema: ${JSON.stringify(tool.inputSchema)}`
      : tool.description;
  return { type: 'function', name: tool.name, description, inputSchema };
}

export function toToolset(offered: readonly OfferedTool[], argumentName?: RegExp): Toolset {
  const tools = offered.map((tool) => toFunctionTool(tool, argumentName));
  return { tools, bytes: Buffer.byteLength(JSON.stringify(tools)) };
}
