import fc from 'fast-check';
import { operationIdSchema } from 'fermata-sdk/wire';
import { describe, expect, it } from 'vitest';
import { cutToBytes } from '../../server/json/cut';
import { equalJson } from '../../server/json/equal';
import { parseExact } from '../../server/json/exact';
import { parseUntrusted } from '../../server/json/untrusted';
import { readOperationId } from '../../server/rest/app-request';

const seeded = { seed: 20270102, numRuns: 500 };
const anyText = fc.string({
  unit: fc.oneof(
    fc.integer({ min: 0, max: 0xffff }).map((unit) => String.fromCharCode(unit)),
    fc.constantFrom(...Array.from('"\\[]{}/%. 😀')),
  ),
});

/** Compact JSON text, with integers of any size and the keys that trouble objects. */
const { json } = fc.letrec<{ json: string }>((tie) => ({
  json: fc.oneof(
    { maxDepth: 4 },
    fc.bigInt({ min: -(10n ** 40n), max: 10n ** 40n }).map(String),
    fc
      .oneof(anyText, fc.boolean(), fc.double({ noNaN: true, noDefaultInfinity: true }), fc.constant(null))
      .map((value) => JSON.stringify(value)),
    fc.array(tie('json'), { maxLength: 4 }).map((items) => `[${items.join()}]`),
    fc
      .uniqueArray(
        fc.tuple(
          fc.oneof(
            fc.constantFrom('__proto__', 'constructor'),
            anyText.map((key) => `k${key}`),
          ),
          tie('json'),
        ),
        { maxLength: 4, selector: ([key]) => key },
      )
      .map((entries) => `{${entries.map(([key, value]) => `${JSON.stringify(key)}:${value}`).join()}}`),
  ),
}));

describe('JSON', () => {
  it('survives parsing to the letter', () => {
    fc.assert(
      fc.property(json, (text) => void expect(JSON.stringify(parseExact(text))).toBe(text)),
      seeded,
    );
  });

  it('keeps a long number next to any text', () => {
    const property = fc.property(
      anyText,
      fc.stringMatching(/^-?[1-9]\d{15,40}(\.\d{1,20})?([eE][+-]?\d{1,4})?$/),
      (text, number) => {
        const array = `[${JSON.stringify(text)},${number},${JSON.stringify(`${text}:${number}`)}]`;
        expect(JSON.stringify(parseExact(array))).toBe(array);
      },
    );
    fc.assert(property, seeded);
  });

  it('is equal whatever the order of keys, and not when one digit differs', () => {
    const property = fc.property(json, fc.bigInt({ min: 0n, max: 10n ** 40n }), (text, number) => {
      const value = parseExact(`{"a":${text},"n":${number}}`);
      expect(equalJson(value, parseExact(`{ "n": ${number}.0, "a": ${text} }`))).toBe(true);
      expect(equalJson(value, parseExact(`{"a":${text},"n":${number + 1n}}`))).toBe(false);
    });
    fc.assert(property, seeded);
  });

  it('is refused by its depth alone, whatever its strings hold', () => {
    const property = fc.property(anyText, fc.integer({ min: 120, max: 136 }), (text, depth) => {
      const nested = `[${JSON.stringify(text)},`.repeat(depth) + '0' + ']'.repeat(depth);
      expect(parseUntrusted(nested).ok).toBe(depth <= 128);
    });
    fc.assert(property, seeded);
  });

  it('gets a cause, never a crash, when it is broken', () => {
    const property = fc.property(json, fc.nat(), anyText, (text, at, noise) => {
      const parsed = parseUntrusted(text.slice(0, at % text.length) + noise);
      if (!parsed.ok) expect(parsed.problem).toMatch(/^is not JSON \(.+\)$/s);
    });
    fc.assert(property, seeded);
  });

  it('is cut within its limit, between characters, with a marker', () => {
    const property = fc.property(
      fc.string({ unit: 'binary', minLength: 200, maxLength: 400 }),
      fc.integer({ min: 100, max: 199 }),
      (text, limit) => {
        const cut = cutToBytes(text, limit);
        expect(Buffer.byteLength(cut)).toBeLessThanOrEqual(limit);
        expect(text.startsWith(cut.slice(0, cut.lastIndexOf('\n[truncated')))).toBe(true);
      },
    );
    fc.assert(property, seeded);
  });
});

describe('an operation id', () => {
  it('that can be registered comes back the same from a URL', () => {
    const property = fc.property(anyText, (text) => {
      const { data: id } = operationIdSchema.safeParse(text);
      fc.pre(id !== undefined);
      const { pathname } = new URL(`http://127.0.0.1/v1/app-operations/${encodeURIComponent(id)}/complete`);
      expect(readOperationId(pathname.split('/')[3]!)).toBe(id);
    });
    fc.assert(property, seeded);
  });
});
