import { createContext, Script } from 'node:vm';

export const OVERRAN = Symbol('overran');

const callWork = new Script('work()');
const scope = createContext({});

/** Runs synchronous `work`, and stops it after `milliseconds`. Only `vm` can interrupt a regular expression. */
export function withinTime<Value>(milliseconds: number, work: () => Value): Value | typeof OVERRAN {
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
