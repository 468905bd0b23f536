import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { AppDefinition } from '../../server/apps/definition';
import { type AppSource, parseManifest } from '../../server/apps/manifest/parse';
import { ManifestError } from '../../server/apps/manifest/problems';
import { offeredName } from '../../server/apps/tool-name';
import { compileInstallation } from '../../server/apps/toolset';
import { edited, FILES, MANIFEST } from './sample';

const settings = { seed: 20270102, numRuns: Number(process.env.PROPERTY_RUNS ?? 200) };
const environment = fc.constantFrom('development', 'staging', 'production');

/** It is installed, and its tools can then check input; or it is refused with a cause. Nothing else. */
function expectVerdict(source: AppSource, input = {}) {
  let definition: AppDefinition;
  try {
    definition = JSON.parse(JSON.stringify(parseManifest(source).definition));
  } catch (error) {
    if (!(error instanceof ManifestError)) throw error;
    expect(error.problems.length).toBeGreaterThan(0);
    for (const { path, line, message } of error.problems) {
      expect(message).toMatch(/^(is|has|must|names|repeats|holds|takes|means) /);
      if (path) expect(line).toBeGreaterThan(0);
    }
    return;
  }
  const app = { installationId: 'id', appId: definition.appId, environment: 'production' } as const;
  for (const tool of compileInstallation({ app, definition, revision: 1, installed: true }).tools) {
    expect(URL.canParse(tool.route.url)).toBe(true);
    expect(tool.checkInput(input) ?? 'input is right').toMatch(/^input/);
  }
}

function slotsOf(value: unknown): [Record<string, unknown>, string][] {
  if (typeof value !== 'object' || value === null) return [];
  const parent = value as Record<string, unknown>;
  return Object.keys(parent).flatMap((key) => [[parent, key], ...slotsOf(parent[key])]);
}

test('any value in any field', () => {
  const awkward = fc.constantFrom(
    undefined,
    '',
    '.',
    '..',
    '__proto__',
    '\0',
    '\ud800',
    'http://',
    'POST //',
    'POST /%',
    'reserve',
  );
  const change = fc.tuple(fc.nat(), fc.oneof(awkward, fc.jsonValue({ maxDepth: 2 })));
  fc.assert(
    fc.property(fc.array(change, { minLength: 1, maxLength: 2 }), environment, (changes, environment) => {
      const source = edited((manifest) => {
        const slots = slotsOf(manifest);
        for (const [index, value] of changes) {
          const [parent, key] = slots[index % slots.length]!;
          parent[key] = value;
        }
      });
      expectVerdict({ ...source, environment });
    }),
    settings,
  );
});

test('any damage to the text', () => {
  const syntax = fc.constantFrom(
    ...'[]{}:,-#|>"\'\t\r\n?%'.split(''),
    '&a ',
    '*a ',
    '<<: ',
    '!!binary ',
    '!x ',
    '\n---\n',
    '\uFEFF',
  );
  const splice = fc.tuple(
    fc.nat(MANIFEST.length),
    fc.nat(12),
    fc.oneof(syntax, fc.string({ unit: 'binary', maxLength: 4 })),
  );
  fc.assert(
    fc.property(fc.array(splice, { minLength: 1, maxLength: 3 }), (splices) => {
      const manifest = splices.reduce(
        (text, [at, cut, added]) => text.slice(0, at) + added + text.slice(at + cut),
        MANIFEST,
      );
      expectVerdict({ manifest, files: FILES });
    }),
    settings,
  );
});

test('any schema, with any input', () => {
  const keyword = fc.constantFrom(
    ...'type properties items prefixItems $ref $id $defs $anchor $dynamicRef $async id nullable pattern patternProperties format enum const required allOf not if unevaluatedProperties dependencies __proto__ a'.split(
      ' ',
    ),
  );
  const leaf = fc.constantFrom(
    true,
    false,
    null,
    1,
    'object',
    'a',
    '#',
    '#/$defs/a',
    '#/type',
    '(',
    '%',
    'date',
    ['a'],
    [],
  );
  const { schema } = fc.letrec((tie) => ({
    schema: fc.dictionary(
      keyword,
      fc.oneof({ maxDepth: 3 }, leaf, tie('schema'), fc.array(tie('schema'), { maxLength: 1 })),
      { maxKeys: 2 },
    ),
  }));
  fc.assert(
    fc.property(schema, fc.jsonValue({ maxDepth: 2 }), (inputSchema, a) => {
      expectVerdict(
        edited(({ contributes }) => (contributes.tools[1].inputSchema = inputSchema)),
        { a },
      );
    }),
    settings,
  );
});

test('offered names fit every provider, and differ whenever the app or the tool does', () => {
  const name = (units: string) =>
    fc
      .tuple(
        fc.constantFrom('a', '1', 'a'.repeat(70)),
        fc.string({ unit: fc.constantFrom(...units.split('')), maxLength: 3 }),
      )
      .map((parts) => parts.join(''));
  const pairs = fc.uniqueArray(fc.tuple(name('a._-'), name('a._- é')), {
    selector: (pair) => pair.join('/'),
    minLength: 50,
    maxLength: 100,
  });
  fc.assert(
    fc.property(pairs, (tools) => {
      const names = tools.map(([appId, toolName]) => offeredName(appId, toolName));
      expect(names.filter((offered) => !/^[a-zA-Z][\w-]{0,63}$/.test(offered))).toEqual([]);
      expect(new Set(names).size).toBe(tools.length);
    }),
    { ...settings, numRuns: 50 },
  );
});

test('offered names never change, since stored histories hold them', () => {
  expect(offeredName('library', 'reserve')).toBe('library__reserve');
  expect(offeredName('library', 'books.search')).toBe('library_books_search_c56d91fe43b7');
});
