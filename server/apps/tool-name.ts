import { createHash } from 'node:crypto';

const MAX_LENGTH = 64;
const HASH_LENGTH = 12;
const MAX_APP_PART = 20;

/**
 * The name that the model sees. It depends on nothing else that is installed, and no two tools share one:
 * a plain name splits at its first `__`, and a hashed name has no `__`.
 */
export function offeredName(appId: string, toolName: string): string {
  const plain = `${appId}__${toolName}`;
  if (plain.length <= MAX_LENGTH && /^[a-z][a-z\d-]*$/i.test(appId) && /^[\w-]+$/.test(toolName)) return plain;
  const hash = createHash('sha256').update(`${appId}/${toolName}`).digest('hex').slice(0, HASH_LENGTH);
  const readable = `${/^[a-z]/i.test(appId) ? '' : 'app-'}${appId.slice(0, MAX_APP_PART)}_${toolName}`;
  return `${readable.slice(0, MAX_LENGTH - HASH_LENGTH - 1)}_${hash}`.replaceAll(/[^a-zA-Z\d-]+/g, '_');
}
