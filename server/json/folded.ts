import { parseExact } from './exact';
import { RAW_MARK, RawItems } from './raw';
import { scanStructure } from './structure';

const RUN_LENGTH = 64 * 1024;
const IN_OBJECT = -1;

/**
 * `parseExact` for a value that is only carried, compared or written out again. Parsed, `[{},{},…]` takes twenty times
 * the memory of its text, so a long array is checked a run of items at a time, and each run is kept as `RawItems`.
 */
export function parseFolded(text: string, runLength: number = RUN_LENGTH): unknown {
  if (text.length <= runLength) return parseExact(text);
  const runs: RawItems[] = [];
  // For each open array, where its current run begins.
  const starts: number[] = [];
  let outline = '';
  let copiedTo = 0;

  function fold(start: number, end: number): void {
    const items = JSON.stringify(parseExact(`[${text.slice(start, end)}]`)).slice(1, -1);
    // Blank space is no item: folded, it would excuse a stray comma.
    if (!items) return;
    outline += `${text.slice(copiedTo, start)}"${RAW_MARK}#${runs.push(new RawItems(items)) - 1}"`;
    copiedTo = end;
  }

  scanStructure(text, (mark, at) => {
    if (mark === '[' || mark === '{') return void starts.push(mark === '[' ? at + 1 : IN_OBJECT);
    const start = starts.pop() ?? IN_OBJECT;
    const holdsFold = start < copiedTo;
    const isLastOfSeveral = mark === ']' && copiedTo > 0 && start === copiedTo + 1;
    const isDue = start !== IN_OBJECT && !holdsFold && (at - start >= runLength || isLastOfSeveral);
    if (isDue) fold(start, at);
    if (mark === ',') starts.push(start !== IN_OBJECT && (isDue || holdsFold) ? at + 1 : start);
    return false;
  });
  return parseExact(outline + text.slice(copiedTo), runs);
}

/** The items of an array that may be folded, parsed a run at a time. */
export function* unfold(array: unknown[]): Generator<unknown, void> {
  for (const item of array) {
    if (item instanceof RawItems) yield* parseExact(`[${item.rawJSON}]`) as unknown[];
    else yield item;
  }
}
