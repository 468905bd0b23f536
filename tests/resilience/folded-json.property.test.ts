import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { equalJson } from '../../server/json/equal';
import { parseExact } from '../../server/json/exact';
import { parseFolded } from '../../server/json/folded';

const seeded = { seed: 20_270_102, numRuns: 2000 };
const runLengths = fc.integer({ min: 1, max: 24 });

const { json } = fc.letrec<{ json: string }>((tie) => ({
  json: fc.oneof(
    { maxDepth: 4 },
    fc.constantFrom('0', ' 1e1 ', '9007199254740993', 'null', '"],[{"', String.raw`"\",\\"`, '"\\u00e9"', '[   ]'),
    { arbitrary: fc.array(tie('json'), { maxLength: 6 }).map((items) => `[${items.join(',\n')}]`), weight: 2 },
    fc
      .array(fc.tuple(fc.constantFrom('a', 'b', '__proto__'), tie('json')), { maxLength: 3 })
      .map((entries) => `{${entries.map(([key, value]) => `"${key}":${value}`).join()}}`),
  ),
}));

/** The text, with one character put in or taken out. */
const damaged = fc
  .tuple(json, fc.nat(), fc.constantFrom('', '[', ']', '{', '}', ',', '"', ':', ' ', '0'))
  .map(([text, place, added]) => {
    const at = place % text.length;
    return text.slice(0, at) + added + text.slice(added ? at : at + 1);
  });

function rewritten(parse: () => unknown) {
  try {
    return JSON.stringify(parse());
  } catch (error) {
    return (error as Error).name;
  }
}

describe('folded JSON', () => {
  it('is accepted, and written out again, exactly as if it had been parsed whole', () => {
    const property = fc.property(fc.oneof(json, damaged), runLengths, (text, runLength) => {
      expect(rewritten(() => parseFolded(text, runLength))).toBe(rewritten(() => parseExact(text)));
    });
    fc.assert(property, seeded);
  });

  it('compares the same wherever it was folded', () => {
    const property = fc.property(json, runLengths, runLengths, (text, one, other) => {
      expect(equalJson(parseFolded(text, one), parseFolded(text, other))).toBe(true);
      expect(equalJson(parseFolded(`[${text}]`, one), parseFolded(`[${text},0]`, other))).toBe(false);
      expect(equalJson(parseFolded(`[${text},1]`, one), parseFolded(`[${text},0]`, other))).toBe(false);
    });
    fc.assert(property, seeded);
  });
});
