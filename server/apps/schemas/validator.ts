import type { ErrorObject, ValidateFunction } from 'ajv';
import { isRawNumber } from '../../json/exact';
import type { StoredSchema } from '../definition';
import { compileSchema } from './compile';
import { OVERRAN, withinTime } from './time-limit';

/** Lists how a value differs from the schema. `subject` names the value, such as "input". */
export type Validator = (value: unknown, subject: string) => string[];

const MAX_MISMATCHES = 10;
const MAX_MISMATCH_LENGTH = 500;
const SMALL_VALUE_NODES = 10_000;
const TIME_LIMIT_MS = 500;
// One step can bring 128 calls, so after an overrun the next ones get far less of the node's time.
const AFTER_OVERRUN = { timeLimitMs: 20, lastsMs: 10_000 };
/** The keywords whose cost can grow faster than the value. */
const COSTLY_KEYWORD = /"(pattern|patternProperties|format|\$ref|\$dynamicRef)":/;

function survey(value: unknown, found = { nodes: 0, rawNumbers: false }): typeof found {
  found.nodes++;
  if (typeof value !== 'object' || value === null) return found;
  if (isRawNumber(value)) found.rawNumbers = true;
  else for (const child of Object.values(value)) survey(child, found);
  return found;
}

function describeMismatch({ instancePath, message, params }: ErrorObject, subject: string): string {
  const detail: unknown = params.additionalProperty ?? params.unevaluatedProperty;
  const text = `${subject}${instancePath} ${message}${detail === undefined ? '' : `: ${JSON.stringify(detail)}`}`;
  return text.slice(0, MAX_MISMATCH_LENGTH).toWellFormed();
}

/** Compiles on first use, so that loading a hundred tools costs nothing for those never called. */
export function createValidator(stored: StoredSchema): Validator {
  const costly = COSTLY_KEYWORD.test(JSON.stringify(stored.schema));
  let compiled: ValidateFunction | undefined;
  let overranAt = -Infinity;

  return (exactValue, subject) => {
    const validate = (compiled ??= compileSchema(stored));
    const { nodes, rawNumbers } = survey(exactValue);
    // Ajv compares doubles. The value that is passed on keeps its digits.
    const value: unknown = rawNumbers ? JSON.parse(JSON.stringify(exactValue)) : exactValue;
    const limit = performance.now() - overranAt < AFTER_OVERRUN.lastsMs ? AFTER_OVERRUN.timeLimitMs : TIME_LIMIT_MS;
    try {
      // A time limit costs a thread, so the usual case goes without.
      const valid = costly || nodes > SMALL_VALUE_NODES ? withinTime(limit, () => validate(value)) : validate(value);
      if (valid === OVERRAN) {
        overranAt = performance.now();
        return [`${subject} took too long to check against the schema, which may have a pattern that backtracks`];
      }
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      return [`${subject} could not be checked: the schema recurses without end on it`];
    }
    const errors = validate.errors ?? [];
    validate.errors = null;
    const shown = errors.slice(0, MAX_MISMATCHES).map((error) => describeMismatch(error, subject));
    return errors.length > shown.length ? [...shown, `and ${errors.length - shown.length} more`] : shown;
  };
}
