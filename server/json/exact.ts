import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

/** A number that a double would round. `JSON.stringify` writes it with its original digits. */
export type RawNumber = { readonly rawJSON: string };

type SourceAwareJson = {
  parse(text: string, reviver: (key: string, value: unknown, context: { source?: string }) => unknown): unknown;
  rawJSON(source: string): RawNumber;
  isRawJSON(value: unknown): value is RawNumber;
};

// Node 20 has source text access behind a flag, which only a new context picks up.
if (!('rawJSON' in JSON)) setFlagsFromString('--harmony-json-parse-with-source');
const sourceAware = ('rawJSON' in JSON ? JSON : runInNewContext('JSON')) as SourceAwareJson;

// Up to 15 digits survive a double, unless an exponent takes them out of its range.
const AT_RISK = String.raw`-?(?:[\d.]{16}|[\d.]{1,15}[eE])`;
const numberAtRisk = new RegExp(`^${AT_RISK}`);
const textAtRisk = new RegExp(String.raw`(?:^|[\s:,[])${AT_RISK}`);

export function isRawNumber(value: unknown): value is RawNumber {
  return sourceAware.isRawJSON(value);
}

/** `JSON.parse`, except that a number which would be rounded becomes a `RawNumber`. */
export function parseExact(text: string): unknown {
  if (!textAtRisk.test(text)) return JSON.parse(text);
  return sourceAware.parse(text, (_key, value, { source }) =>
    typeof value === 'number' && source && numberAtRisk.test(source) && String(value) !== source
      ? sourceAware.rawJSON(source)
      : value,
  );
}

export function isJsonObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !isRawNumber(value);
}
