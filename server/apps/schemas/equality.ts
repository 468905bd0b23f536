import type { Ajv } from 'ajv';
import { equalJson } from '../../json/equal';
import { isJsonObject } from '../../json/exact';

/** One text for all values that are equal as JSON. */
function canonicalText(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonicalText).join()}]`;
  if (!isJsonObject(value)) return JSON.stringify(value);
  const keys = Object.keys(value).sort();
  return `{${keys.map((key) => `${JSON.stringify(key)}:${canonicalText(value[key])}`).join()}}`;
}

/** Ajv compares objects by their `constructor`, which in JSON is a key like any other, and its `uniqueItems` is quadratic. */
export function compareAsJson(ajv: Pick<Ajv, 'removeKeyword' | 'addVocabulary'>): void {
  for (const keyword of ['const', 'enum', 'uniqueItems']) ajv.removeKeyword(keyword);
  ajv.addVocabulary([
    {
      keyword: 'const',
      errors: false,
      validate: (allowed: unknown, value: unknown) => equalJson(allowed, value),
      error: { message: ({ schema }) => `must be ${JSON.stringify(schema)}` },
    },
    {
      keyword: 'enum',
      errors: false,
      validate: (allowed: unknown[], value: unknown) => allowed.some((option) => equalJson(option, value)),
      error: { message: ({ schema }) => `must be one of ${JSON.stringify(schema)}` },
    },
    {
      keyword: 'uniqueItems',
      type: 'array',
      errors: false,
      validate: (unique: boolean, items: unknown[]) =>
        !unique || new Set(items.map(canonicalText)).size === items.length,
      error: { message: 'must not have equal items' },
    },
  ]);
}
