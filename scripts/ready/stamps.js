import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';

/** @import { Step } from './steps.js' */

export const STAMPS = '.build';

/** @param {string} path @returns {string[]} */
function filesIn(path) {
  const entry = statSync(path, { throwIfNoEntry: false });
  if (!entry?.isDirectory()) return entry ? [path] : [];
  const names = readdirSync(path).filter((name) => name !== 'node_modules' && !name.startsWith('.'));
  return names.sort().flatMap((name) => filesIn(`${path}/${name}`));
}

/** Of content, not times, which a checkout or a copy changes. @param {Step} step */
export function fingerprint({ inputs }) {
  const hash = createHash('sha1');
  for (const file of inputs.flatMap(filesIn)) hash.update(`\0${file}\0`).update(readFileSync(file));
  return hash.digest('hex');
}

/** @param {Step} step */
export function isStale(step) {
  const stamp = `${STAMPS}/${step.name}`;
  return !existsSync(step.output) || !existsSync(stamp) || readFileSync(stamp, 'utf8') !== fingerprint(step);
}

/** A step that is interrupted has no stamp, and one whose inputs change meanwhile has an old one.
 * @param {Step} step @param {() => Promise<void>} build */
export async function stamped(step, build) {
  const stamp = `${STAMPS}/${step.name}`;
  const inputs = fingerprint(step);
  mkdirSync(STAMPS, { recursive: true });
  rmSync(stamp, { force: true });
  await build();
  writeFileSync(stamp, inputs);
}
