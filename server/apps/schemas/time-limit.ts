import { createContext, Script } from 'node:vm';

export const OVERRAN = Symbol('overran');

const callWork = new Script('work()');
const scope = createContext({});

/** Only `vm` can interrupt a regular expression. */
function interruptible<Value>(milliseconds: number, work: () => Value): Value | typeof OVERRAN {
  scope.work = work;
  try {
    return callWork.runInContext(scope, { timeout: milliseconds, displayErrors: false }) as Value;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return OVERRAN;
    throw error;
  } finally {
    scope.work = undefined;
  }
}

/** Runs synchronous `work`, which must be safe to repeat, and stops it after `milliseconds`. */
export function withinTime<Value>(milliseconds: number, work: () => Value): Value | typeof OVERRAN {
  const before = process.cpuUsage();
  const outcome = interruptible(milliseconds, work);
  if (outcome !== OVERRAN) return outcome;
  // The limit is on the wall clock. A process that was paused or starved must not blame the work for it.
  const hardlyRan = process.cpuUsage(before).user / 1000 < milliseconds / 10;
  return hardlyRan ? interruptible(milliseconds, work) : OVERRAN;
}
