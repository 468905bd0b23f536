import { compareNumber } from 'lossless-json';
import { isJsonObject, isRawNumber } from './exact';

/** Whether two results of `parseExact` are the same JSON value: key order and the spelling of numbers don't count. */
export function equalJson(left: unknown, right: unknown): boolean {
  if (isRawNumber(left) || isRawNumber(right)) {
    const bothNumbers = [left, right].every((side) => typeof side === 'number' || isRawNumber(side));
    return bothNumbers && compareNumber(JSON.stringify(left), JSON.stringify(right)) === 0;
  }
  if (Array.isArray(left) && Array.isArray(right)) {
    return left.length === right.length && left.every((item, index) => equalJson(item, right[index]));
  }
  if (isJsonObject(left) && isJsonObject(right)) {
    const keys = Object.keys(left);
    return (
      keys.length === Object.keys(right).length &&
      keys.every((key) => Object.hasOwn(right, key) && equalJson(left[key], right[key]))
    );
  }
  return left === right;
}
