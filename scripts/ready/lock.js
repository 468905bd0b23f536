import { mkdirSync, rmSync, statSync, utimesSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { STAMPS } from './stamps.js';

const LOCK = `${STAMPS}/lock`;
const ABANDONED_MS = 5000;

/**
 * Lets one build run at a time. The holder keeps touching the lock, so that of a killed build lapses by itself.
 * @param {() => Promise<void>} work
 */
export async function withBuildLock(work) {
  mkdirSync(STAMPS, { recursive: true });
  for (let waited = false; !tryLock(); waited = true) {
    if (!waited) console.error('Waiting for another build…');
    await sleep(100);
    const held = statSync(LOCK, { throwIfNoEntry: false });
    if (held && Math.abs(Date.now() - held.mtimeMs) > ABANDONED_MS) rmSync(LOCK, { recursive: true, force: true });
  }
  const touching = setInterval(() => utimesSync(LOCK, new Date(), new Date()), ABANDONED_MS / 5);
  try {
    await work();
  } finally {
    clearInterval(touching);
    rmSync(LOCK, { recursive: true, force: true });
  }
}

function tryLock() {
  try {
    mkdirSync(LOCK);
    return true;
  } catch (error) {
    if (error.code === 'EEXIST') return false;
    throw error;
  }
}
