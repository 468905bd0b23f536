import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { APP_LIMITS } from '../../server/apps/limits';
import { neededFiles } from '../../server/apps/manifest/needed-files';
import { parseManifest } from '../../server/apps/manifest/parse';
import { edited, FILES, MANIFEST, refusalOf, replaced, SAMPLE } from './sample';

const withFile = (path: string, text: string) => ({ manifest: MANIFEST, files: { ...FILES, [path]: text } });

describe('a right manifest', () => {
  test('has every field resolved', () => {
    const { definition, assets, warnings } = parseManifest(SAMPLE);
    expect(warnings).toEqual([]);
    expect(definition).toMatchObject({
      appId: 'library',
      version: '2.1.0',
      displayName: 'Thư viện',
      grants: ['core.app-operations.complete:write', 'core.tokens.issueJobCallback:write'],
      tools: [
        {
          name: 'reserve',
          description: 'Reserve a book.\nA librarian confirms it.',
          route: { method: 'POST', url: 'https://library.example.com/api/tools/reserve' },
          input: { schema: { required: ['title'] } },
          output: { schema: { required: ['shelf'] } },
          timeoutMs: 5000,
          failureMode: 'abort',
        },
        { name: 'books.search', timeoutMs: 30_000, failureMode: 'skip' },
      ],
      skills: [{ name: 'rules', text: '# Lending\n\nThree books at a time.' }],
      noticeRoute: { method: 'POST', url: 'https://library.example.com/api/events/ended' },
      corePaths: ['/tools/reserve', '/tools/search', '/events/ended'],
      ui: [
        { id: 'slip', surface: 'tool-view', toolNames: ['reserve'], renderBeforeOutput: false },
        { id: 'shelf', surface: 'composer-panel', module: { entry: 'ui/app.js', export: 'Shelf' } },
      ],
    });
    expect(assets).toEqual({
      files: { 'ui/app.js': FILES['ui/app.js'], 'ui/app.css': FILES['ui/app.css'] },
      locales: { default: 'en', messages: { en: { due: 'Due' }, vi: { due: 'Hạn trả' } } },
    });
    expect(neededFiles(MANIFEST)).toEqual(Object.keys(FILES));
  });

  test('is shown in the docs', () => {
    const manifest = /```yaml\n(.*?)```/s.exec(readFileSync('docs/manifest.md', 'utf8'))![1]!;
    expect(parseManifest({ manifest }).definition).toMatchObject({ tools: [{ name: 'reserve' }], warnings: [] });
  });

  test('needs no service when nothing has a route', () => {
    const { definition } = parseManifest({
      manifest: 'appId: quiet\nversion: 1\ncontributes:\n  tools:\n  skills: []',
    });
    expect(definition).toMatchObject({ displayName: 'quiet', version: '1', tools: [], baseUrl: undefined });
  });

  test.each([
    ['production', undefined, 'https://library.example.com/api', 'https://library.example.com/api/health'],
    ['staging', undefined, 'https://stg.example.com', 'https://status.example.com/stg'],
    ['development', undefined, 'http://localhost:8787', 'http://localhost:8787/health'],
    ['production', 'http://127.0.0.1:9/a', 'http://127.0.0.1:9/a', 'http://127.0.0.1:9/a/health'],
    ['production', 'http://[::1]:9', 'http://[::1]:9', 'http://[::1]:9/health'],
  ] as const)('in %s, with the override %s, is at %s', (environment, override, baseUrl, healthUrl) => {
    const { definition } = parseManifest({ ...SAMPLE, environment, baseUrl: override });
    expect(definition).toMatchObject({ baseUrl, healthUrl, warnings: [] });
    expect(definition.tools[0]?.route.url).toBe(`${baseUrl}/tools/reserve`);
  });

  test('may leave out what Fermata can do without', () => {
    const source = edited((manifest) => {
      const { tools, skills, ui } = manifest.contributes;
      for (const entry of ui) delete entry.id;
      delete skills[0]!.name;
      tools[1].inputSchema = { type: ['object', 'null'] };
      Object.assign(manifest, { health: {}, locales: { default: 'en' }, environments: { prod: { service: {} } } });
    });
    expect(parseManifest(source).definition).toMatchObject({
      baseUrl: 'https://library.example.com/api',
      healthUrl: undefined,
      skills: [{ name: 'skills/rules/SKILL.md' }],
      ui: [{ id: 'tool-view-0' }, { id: 'composer-panel-1' }],
      warnings: [],
    });
  });

  test('may share fields through anchors and merge keys', () => {
    const tools = Array.from({ length: 200 }, (_, n) => `    - { <<: *first, name: t${n} }`);
    const first = '    - &first { name: first, description: Works., route: POST /t, inputSchema: { type: object } }';
    const manifest = [
      'appId: a',
      'version: 1',
      'service: { baseUrl: "https://a.example" }',
      'contributes:',
      '  tools:',
      first,
      ...tools,
    ];
    expect(parseManifest({ manifest: manifest.join('\n') }).definition.tools[200]).toMatchObject({
      name: 't199',
      description: 'Works.',
    });
  });
});

describe('as people save it', () => {
  const everyText = (change: (text: string) => string) => ({
    manifest: change(MANIFEST),
    files: Object.fromEntries(Object.entries(FILES).map(([path, text]) => [path, change(text)])),
  });

  test.each([
    ['CRLF', everyText((text) => text.replaceAll('\n', '\r\n'))],
    ['CR', everyText((text) => text.replaceAll('\n', '\r'))],
    ['a BOM', everyText((text) => `\uFEFF${text}`)],
    ['./ paths', replaced('schemas/reserve.json', './schemas/reserve.json')],
    ['backslashes', replaced('schemas/reserve.json', '.\\schemas\\reserve.json')],
    ['a trailing slash', replaced('skills/rules', 'skills/rules/')],
    ['the skill’s own file', replaced('skills/rules', 'skills/rules/SKILL.md')],
    ['a method in lower case', replaced('POST /tools/reserve', 'post  /tools/reserve')],
    ['a document marker', { ...SAMPLE, manifest: `---\n${MANIFEST}` }],
    [
      'JSON, indented with tabs',
      { ...SAMPLE, manifest: JSON.stringify(JSON.parse(edited(() => {}).manifest), null, '\t') },
    ],
    [
      'a schema in YAML, under a name with decomposed accents',
      {
        manifest: MANIFEST.replace('schemas/reserve.json', 'lược đồ/đặt.yaml'),
        files: {
          ...FILES,
          ['./lược đồ/đặt.yaml'.normalize('NFD')]:
            'type: object\nrequired: [title]\nproperties: { title: { type: string } }',
        },
      },
    ],
  ])('%s changes nothing', (_name, source) => {
    expect(parseManifest(source)).toEqual(parseManifest(SAMPLE));
  });

  test.each(['1.0', '1.10', '2', '2027.01'])('version: %s keeps its digits', (version) => {
    expect(parseManifest(replaced('2.1.0', version)).definition.version).toBe(version);
  });
});

describe('warnings', () => {
  test('name each part that Fermata does not act on, and its files are not needed', () => {
    const source = edited((manifest) => {
      Object.assign(manifest, { publisher: { id: 'us' }, platform: '^1.2.0', input: {} });
      const { tools, skills, events, ui } = Object.assign(manifest.contributes, { slashCommands: [{ verb: 'due' }] });
      tools[0].searchHint = 'books';
      skills.push({ name: 'live', route: 'GET /skills/live' }, { name: 'aside', appendsTo: 'user', content: 'gone' });
      events.push({ eventType: 'app.installed', route: 'POST /events/installed' });
      for (const surface of ['page', 'artifact']) ui.push({ id: surface, surface, module: { entry: 'gone.js' } });
      manifest.health.intervalSeconds = 60;
      manifest.coreToolGrants.push({ tool: 'core.files', scope: 'read' });
    });
    const { warnings, definition } = parseManifest(source);
    expect(warnings.map((warning) => warning.split(' ')[0]).sort()).toEqual([
      'contributes.events[1]',
      'contributes.skills[1]',
      'contributes.skills[2]',
      'contributes.slashCommands',
      'contributes.tools[0].searchHint',
      'contributes.ui[2]',
      'contributes.ui[3]',
      'coreToolGrants[2]',
      'health.intervalSeconds',
      'input',
      'platform',
      'publisher',
    ]);
    expect(definition.corePaths).toEqual(expect.arrayContaining(['/skills/live', '/events/installed']));
    expect(neededFiles(source.manifest)).toEqual(Object.keys(FILES));
  });

  test.each([
    { surface: 'page' },
    { id: 'slip', surface: 'artifact', label: { en: 'Slip' }, module: { export: 'Slip' } },
    { surface: 'tool-view', kind: 'iframe', module: { entry: 'https://library.example.com/slip' } },
    { kind: 'link', href: '/help' },
  ])('name a surface that is not shown, whatever its fields: %j', (entry) => {
    const { warnings, definition } = parseManifest(edited(({ contributes }) => contributes.ui.push(entry)));
    expect(warnings).toEqual([expect.stringMatching(`^contributes.ui.2. is ignored.*${entry.kind ?? entry.surface}`)]);
    expect(definition.ui).toHaveLength(2);
  });

  test.each([
    [edited((manifest) => manifest.coreToolGrants.pop()), /issueJobCallback.*60 s/],
    [edited((manifest) => manifest.coreToolGrants.shift()), /no tool can defer/],
    [replaced('https://library.example.com/api/', 'http://10.1.2.3'), /unencrypted/],
    [replaced('https://library.example.com/api/', 'http://library:8787'), /unencrypted/],
    [withFile('skills/rules/SKILL.md', '\n'), /SKILL.md is empty/],
    [replaced('appId:', '__proto__: { polluted: 1 }\nappId:'), /^__proto__ is ignored/],
  ])('are given for a risky choice (%#)', (source, warning) => {
    expect(parseManifest(source).warnings).toEqual([expect.stringMatching(warning)]);
  });
});

describe('a wrong manifest is refused with its field, line and cause', () => {
  const bomb = Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]`).join('\n');
  const mergeBomb = Array.from({ length: 40 }, (_, n) => `a${n + 1}: &a${n + 1} { <<: [*a${n}, *a${n}] }`).join('\n');

  test.each([
    ['appId (line 1) is required', replaced('appId: library\n', '')],
    ['appId (line 2) must be ASCII letters', replaced('appId: library', 'appId: my library')],
    ['appId (line 2) must be text', replaced('appId: library', 'appId: 42')],
    ['version (line 3) is empty', replaced('2.1.0', '')],
    ['tools[0].name (line 10) must have at most 128', replaced('name: reserve', `name: ${'x'.repeat(129)}`)],
    ['tools[1].name (line 19) repeats "reserve"', replaced('books.search', 'reserve')],
    ['tools[1].description (line 19) is required', replaced('description: Search the shelves.', '')],
    ['tools[1].inputSchema (line 19) is required', replaced('inputSchema: { type: object }', '')],
    [
      'tools[0].route (line 14) must be a method and a path',
      replaced('POST /tools/reserve', 'POST https://b.example/'),
    ],
    ['tools[0].route (line 14) must not have "." or ".."', replaced('/tools/reserve', '/%2E./reserve')],
    [
      'tools[0].timeoutMs (line 17) must be a whole number of milliseconds from 1 to 300000',
      replaced('5000', '300001'),
    ],
    ['tools[0].failure_mode (line 18) must be skip or abort', replaced('abort', 'retry')],
    ['inputSchema (line 15) must be a path inside', replaced('schemas/reserve.json', 'schemas/../../reserve.json')],
    ['inputSchema (line 15) must be a path inside', replaced('schemas/reserve.json', '/schemas/reserve.json')],
    [
      'inputSchema (line 15) names the file constructor, which is missing',
      replaced('schemas/reserve.json', 'constructor'),
    ],
    ['(there is schemas/reserve.json: case counts)', replaced('schemas/reserve.json', 'Schemas/reserve.json')],
    ['inputSchema (line 22) must have "type": "object"', replaced('{ type: object }', '{ type: string }')],
    [
      'names schemas/reserve.json, which is not JSON (Expected double-quoted property name in JSON at line 3)',
      withFile('schemas/reserve.json', '{\n"a": 1,\n}'),
    ],
    ['locales.files.vi (line 46) names locales/vi.json, which must hold an object', withFile('locales/vi.json', '[]')],
    ['locales.default (line 46) must be one of the locales in files: en, vi', replaced('default: en', 'default: ja')],
    ['skills[0] (line 24) must have either content or route', replaced(', content: skills/rules', '')],
    ['events[0].route (line 26) is required', replaced(', route: POST /events/ended', '')],
    ['toolNames[0] (line 32) names "borrow", which is not a tool', replaced('[reserve]', '[borrow]')],
    ['ui[0].surface (line 28) is required', replaced('surface: tool-view', '')],
    ['ui[0].module.entry (line 33) is required', replaced('entry: ui/app.js, ', '')],
    ['ui[0].module.styles (line 33) names the file ui/gone.css', replaced('ui/app.css', 'ui/gone.css')],
    ['is required in production, because the app has routes', edited((manifest) => delete manifest.service)],
    [
      'service.baseUrl (line 39) must be an http:// or https:// URL',
      replaced('https://library.example.com/api/', 'localhost:8787'),
    ],
    ['service.baseUrl (line 39) must use https://', replaced('https://library', 'http://library')],
    ['service.baseUrl (line 39) must not hold a user name', replaced('https://library', 'https://me:secret@library')],
    ['service.baseUrl (line 39) must not have a query', replaced('/api/"', '/api?a"')],
    ['The manifest (line 3) has the key "appId" twice', replaced('version: 2.1.0', 'appId: other')],
    ['The manifest (line 6) is not valid YAML: Tabs', replaced('  - { tool', '\t- { tool')],
    ['The manifest (line 47) holds more than one YAML document', { manifest: `${MANIFEST}---\nappId: b` }],
    ['a no-break space stands', replaced('appId: library', 'appId:\u00a0library')],
    ['The manifest (line 1) is empty', { manifest: '# nothing\n' }],
    ['The manifest (line 1) must be a mapping', { manifest: '- a' }],
    ['Excessive alias count', { manifest: `a0: &a0 lol\n${bomb}` }],
    ['Excessive alias count', { manifest: `a0: &a0 { a: b }\n${mergeBomb}` }],
    ['aliases that expand to more than 1 MiB', { manifest: `a: &a ${'x'.repeat(100_000)}\nb: [${'*a,'.repeat(50)}]` }],
    ['an alias inside its own anchor', { manifest: 'a: &a { b: *a }' }],
    ['nested', { manifest: `a: ${'['.repeat(50_000)}${']'.repeat(50_000)}` }],
  ])('%s', (cause, source) => {
    expect(refusalOf(source)).toContain(cause);
  });

  test('with all its problems at once', () => {
    expect(refusalOf({ manifest: MANIFEST }).split('\n')).toHaveLength(7);
  });
});

describe('limits', () => {
  const padded = (text: string, bytes: number) => text + ' '.repeat(bytes - Buffer.byteLength(text));
  const sized = (path: keyof typeof FILES) => (bytes: number) => withFile(path, padded(FILES[path], bytes));

  test.each([
    [
      'manifest',
      APP_LIMITS.manifestBytes,
      (bytes: number) => ({ ...SAMPLE, manifest: padded(MANIFEST, bytes) }),
      '512 KiB',
    ],
    ['schema', APP_LIMITS.schemaBytes, sized('schemas/reserve.json'), '256 KiB'],
    ['skill', APP_LIMITS.skillBytes, sized('skills/rules/SKILL.md'), '64 KiB'],
    ['locale', APP_LIMITS.localeBytes, sized('locales/en.json'), '256 KiB'],
    ['module', APP_LIMITS.fileBytes, sized('ui/app.js'), '8 MiB'],
  ])('a %s fits at its limit, and not one byte over', (_name, limit, sourceOf, words) => {
    expect(parseManifest(sourceOf(limit)).definition.appId).toBe('library');
    expect(refusalOf(sourceOf(limit + 1))).toContain(`larger than ${words}`);
  });

  test('files, schemas and entries are limited in all', () => {
    const large = ' '.repeat(APP_LIMITS.fileBytes);
    expect(refusalOf({ ...SAMPLE, files: { ...FILES, 'ui/app.js': large, 'ui/app.css': large } })).toContain(
      'past 16 MiB',
    );

    const imports = Array.from({ length: 513 }, (_, n) => `import './${n}.js';`).join('');
    expect(refusalOf(withFile('ui/app.js', imports))).toContain('import more than 512 files');

    const withTools = (count: number) =>
      edited(({ contributes: { tools } }) =>
        tools.push(...Array.from({ length: count }, (_, n) => ({ ...tools[0], name: `t${n}` }))),
      );
    const { files } = withFile('schemas/reserve.json', JSON.stringify({ description: 'x'.repeat(250_000) }));
    expect(refusalOf({ ...withTools(4), files })).toContain('takes the schemas and skills past 1 MiB');
    expect(refusalOf(withTools(255))).toContain('must have at most 256 entries');
  });
});
