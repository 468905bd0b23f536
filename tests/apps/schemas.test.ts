import { describe, expect, test, vi } from 'vitest';
import { withinTime } from '../../server/apps/schemas/time-limit';
import type { JsonSchema } from '../../server/apps/definition';
import { checkSchema } from '../../server/apps/schemas/check';
import { createValidator } from '../../server/apps/schemas/validator';
import { parseExact } from '../../server/json/exact';

const DRAFT_07 = 'http://json-schema.org/draft-07/schema#';
const DRAFT_2020 = 'https://json-schema.org/draft/2020-12/schema';

function validatorOf(schema: unknown) {
  const stored = checkSchema(schema as JsonSchema);
  if (typeof stored === 'string') throw new Error(stored);
  const validate = createValidator(stored);
  return (value: unknown) => validate(value, 'input');
}

describe('a schema takes one value and refuses another', () => {
  const text = { type: 'string' };
  test.each([
    ['$defs', { $schema: DRAFT_2020, $defs: { text }, items: { $ref: '#/$defs/text' } }, ['a'], [1]],
    ['definitions', { $schema: DRAFT_07, definitions: { text }, items: { $ref: '#/definitions/text' } }, ['a'], [1]],
    ['$defs in draft-07', { $schema: DRAFT_07, $defs: { text }, items: { $ref: '#/$defs/text' } }, ['a'], [1]],
    ['a 2020-12 tuple', { prefixItems: [text], items: false }, ['a'], ['a', 'b']],
    ['a draft-07 tuple with no $schema', { items: [text], additionalItems: false }, ['a'], ['a', 'b']],
    ['another spelling of $schema', { $schema: 'https://json-schema.org/draft-07/schema', ...text }, 'a', 1],
    ['recursion', { type: 'array', items: { $ref: '#' } }, [[[]]], [[[1]]]],
    ['a known format', { format: 'date' }, '2027-01-02', '2027-13-02'],
    ['unknown keywords and formats', { ...text, format: 'isbn', 'x-ui': 1, id: 'old', discriminator: {} }, 'a', 1],
    ['nullable with no type', { enum: ['a'], nullable: true }, 'a', 'b'],
    ['$async', { $async: true, ...text }, 'a', 1],
    [
      'a property named like a keyword',
      { properties: { nullable: text, $async: text } },
      { nullable: 'a' },
      { nullable: 1 },
    ],
    ['a needless escape', { pattern: '^[a\\_\\-]+\\@$' }, 'a_-@', 'b@'],
    ['a Unicode class and a lookahead', { pattern: '^(?!x)\\p{L}+$' }, 'Việt', 'xin'],
    ['cents', { multipleOf: 0.01 }, 1234567.89, 19.991],
    ['cents of a large amount', { multipleOf: 0.01 }, 987654321098.07, 987654321098.075],
    ['a large step', { multipleOf: 10_000_000 }, 30_000_000, 30_000_001],
    ['inherited names', { required: ['constructor'], properties: { toString: text } }, { constructor: 1 }, {}],
    [
      'an integer past 2^53',
      { items: { type: 'integer', minimum: 1 } },
      parseExact('[9007199254740993]'),
      parseExact('[-9007199254740993]'),
    ],
    [
      '__proto__',
      JSON.parse('{ "properties": { "__proto__": { "type": "string" } }, "additionalProperties": false }'),
      JSON.parse('{ "__proto__": "a" }'),
      JSON.parse('{ "__proto__": 1 }'),
    ],
    [
      'objects with awkward keys in an enum',
      { enum: [{ constructor: {} }] },
      { constructor: {} },
      { valueOf: 2, toString: 3 },
    ],
    [
      'unique objects with awkward keys',
      { uniqueItems: true },
      [{ valueOf: 1 }, { valueOf: 2 }],
      [{ constructor: {} }, { constructor: {} }],
    ],
  ])('%s', (_name, schema, right, wrong) => {
    const validate = validatorOf(schema);
    expect(validate(wrong)).not.toEqual([]);
    expect(validate(right)).toEqual([]);
  });
});

test.each([
  [
    { properties: { a: { type: 'text' } } },
    '/properties/a/type must be equal to one of the allowed values: array, boolean',
  ],
  [{ $ref: 'https://example.com/a.json' }, 'has a $ref to https://example.com/a.json, which is not in the schema'],
  [{ $ref: '#/$defs/gone' }, 'has a $ref to #/$defs/gone'],
  [{ allOf: [{ $ref: '#' }] }, 'leads back to itself'],
  [{ pattern: '(' }, 'Invalid regular expression'],
  [{ $schema: 'http://json-schema.org/draft-04/schema#' }, 'must be draft 2020-12 or draft-07'],
])('%j is refused', (schema, cause) => {
  expect(checkSchema(schema)).toContain(cause);
});

test('two schemas may have one $id', () => {
  const [text, number] = ['string', 'number'].map((type) => validatorOf({ $id: 'https://example.com/input', type }));
  expect([text!('a'), number!('a')]).toEqual([[], ['input must be number']]);
});

test('mismatches say where and what, and are few', () => {
  const validate = validatorOf({ required: ['a'], properties: { b: { enum: [1, 2] } }, additionalProperties: false });
  expect(validate({ b: 3, c: 1 })).toEqual([
    "input must have required property 'a'",
    'input must NOT have additional properties: "c"',
    'input/b must be one of [1,2]',
  ]);
  expect(validatorOf({ items: false })(Array(100).fill(0)).at(-1)).toBe('and 90 more');
});

test('checking changes nothing in the value or the schema', () => {
  const schema = { properties: { a: { default: 1, nullable: true }, b: { type: 'number' } } };
  const [before, value] = [structuredClone(schema), { b: '1', c: 2 }];
  validatorOf(schema)(value);
  expect([schema, value]).toEqual([before, { b: '1', c: 2 }]);
});

test.each([
  ['a pattern that backtracks', { pattern: '^(a+)+$' }, `${'a'.repeat(60)}!`],
  [
    'branches that double at each level',
    { allOf: [{ items: { $ref: '#' } }, { items: { $ref: '#' } }] },
    JSON.parse('['.repeat(60) + ']'.repeat(60)),
  ],
])('%s cannot hang the node', (_name, schema, value) => {
  expect(validatorOf(schema)(value)).toEqual([expect.stringContaining('took too long to check')]);
});

test('work that only lost its time to a paused process gets another turn', () => {
  const pauses = [Infinity, 0];
  const work = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pauses.shift());
  // Other threads of the test runner use the processor too, so the reading is fixed.
  vi.spyOn(process, 'cpuUsage').mockReturnValueOnce({ user: 0, system: 0 }).mockReturnValueOnce({ user: 0, system: 0 });
  withinTime(500, work);
  expect(pauses).toEqual([]);
});

test('endless recursion that only some values reach is a mismatch', () => {
  const validate = validatorOf({
    $defs: { loop: { allOf: [{ $ref: '#/$defs/loop' }] } },
    properties: { a: { $ref: '#/$defs/loop' } },
  });
  expect(validate({ a: 1 })).toEqual([expect.stringContaining('recurses without end')]);
});
