import { isJsonObject, isRawNumber } from '../json/exact';
import { LIMITS } from '../limits';

/** An operation's `data` as it is stored, and what is wrong with it, if anything. Nothing looks inside it. */
export function storeData(data: unknown): { text?: string; problem?: string } {
  if (data === undefined) return {};
  const text = JSON.stringify(data);
  const bytes = Buffer.byteLength(text);
  return bytes > LIMITS.dataBytes
    ? { problem: `data has ${bytes} bytes, and the limit is ${LIMITS.dataBytes}` }
    : { text };
}

/** Core reads a number of seconds itself, so it wants a plain number. Many serialisers write one that is not set as null. */
export function withPlainSeconds(fields: unknown): unknown {
  if (!isJsonObject(fields)) return fields;
  const key = ['expiresInSeconds', 'ttlSeconds'].find((name) => fields[name] === null || isRawNumber(fields[name]));
  return key ? { ...fields, [key]: isRawNumber(fields[key]) ? Number(fields[key].rawJSON) : undefined } : fields;
}
