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

/** Fields that are meant for Core, such as a number of seconds, are wanted as plain numbers however they are written. */
export function withPlainSeconds(fields: unknown): unknown {
  if (!isJsonObject(fields)) return fields;
  const key = ['expiresInSeconds', 'ttlSeconds'].find((name) => isRawNumber(fields[name]));
  return key ? { ...fields, [key]: Number(JSON.stringify(fields[key])) } : fields;
}
