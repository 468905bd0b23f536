import { compareNumber } from 'lossless-json';
import { isJsonObject, isRawNumber } from './exact';
import { unfold } from './folded';

function equalItems(left: unknown[], right: unknown[]): boolean {
  const others = unfold(right);
  for (const item of unfold(left)) {
    const other = others.next();
    if (other.done || !equalJson(item, other.value)) return false;
  }
  return others.next().done === true;
}

/** Whether two parsed values are the same JSON value: key order and the spelling of numbers don't count. */
export function equalJson(left: unknown, right: unknown): boolean {
  if (isRawNumber(left) || isRawNumber(right)) {
    const bothNumbers = [left, right].every((side) => typeof side === 'number' || isRawNumber(side));
    return bothNumbers && compareNumber(JSON.stringify(left), JSON.stringify(right)) === 0;
  }
  if (Array.isArray(left) && Array.isArray(right)) return equalItems(left, right);
  if (isJsonObject(left) && isJsonObject(right)) {
    const keys = Object.keys(left);
    return (
      keys.length === Object.keys(right).length &&
      keys.every((key) => Object.hasOwn(right, key) && equalJson(left[key], right[key]))
    );
  }
  return left === right;
}
