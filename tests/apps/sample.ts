import { parse } from 'yaml';
import { type AppSource, parseManifest } from '../../server/apps/manifest/parse';
import { ManifestError } from '../../server/apps/manifest/problems';

export const MANIFEST = `manifestSchemaVersion: 3
appId: library
version: 2.1.0
displayName: Thư viện
coreToolGrants:
  - { tool: core.app-operations.complete, scope: write }
  - { tool: core.tokens.issueJobCallback, scope: write }
contributes:
  tools:
    - name: reserve
      description: |
        Reserve a book.
        A librarian confirms it.
      route: POST /tools/reserve
      inputSchema: schemas/reserve.json
      outputSchema: { type: object, required: [shelf] }
      timeoutMs: 5000
      failure_mode: abort
    - name: books.search
      description: Search the shelves.
      route: POST /tools/search
      inputSchema: { type: object }
  skills:
    - { name: rules, description: Lending rules, appendsTo: system, content: skills/rules }
  events:
    - { eventType: app-operation.ended, route: POST /events/ended }
  ui:
    - id: slip
      kind: nativeModule
      surface: tool-view
      slot: chat.message.inline.below
      toolNames: [reserve]
      module: { entry: ui/app.js, export: Slip, styles: ui/app.css }
    - id: shelf
      kind: nativeModule
      surface: composer-panel
      slot: chat.composer.panel
      module: { entry: ui/app.js, export: Shelf }
service: { baseUrl: "https://library.example.com/api/" }
health: { url: "https://library.example.com/api/health" }
environments:
  local: { service: { baseUrl: "http://localhost:8787" } }
  stg:
    service: { baseUrl: "https://stg.example.com" }
    health: { url: "https://status.example.com/stg" }
locales: { default: en, files: { en: locales/en.json, vi: locales/vi.json } }
`;

export const FILES = {
  'schemas/reserve.json':
    '{\n  "type": "object",\n  "required": ["title"],\n  "properties": { "title": { "type": "string" } }\n}\n',
  'skills/rules/SKILL.md': '# Lending\n\nThree books at a time.\n',
  'ui/app.js': 'export const Slip = () => null, Shelf = Slip;',
  'ui/app.css': 'p { margin: 0 }',
  'locales/en.json': '{ "due": "Due" }',
  'locales/vi.json': '{ "due": "Hạn trả" }',
};

export const SAMPLE = { manifest: MANIFEST, files: FILES };

type Fields = Record<string, unknown>;
export type Editable = Fields & {
  coreToolGrants: Fields[];
  contributes: Record<'skills' | 'events' | 'ui', Fields[]> & { tools: [Fields, Fields, ...Fields[]] };
  service?: Fields;
  health: Fields;
};

/** The sample, after `change` has edited its parsed manifest. */
export function edited(change: (manifest: Editable) => unknown) {
  const manifest = parse(MANIFEST) as Editable;
  change(manifest);
  return { manifest: JSON.stringify(manifest), files: FILES };
}

/** The sample with one piece of its text replaced, so that line numbers hold. */
export function replaced(text: string, replacement: string) {
  if (!MANIFEST.includes(text)) throw new Error(`The sample has no "${text}".`);
  return { manifest: MANIFEST.replace(text, replacement), files: FILES };
}

export function refusalOf(source: AppSource) {
  try {
    parseManifest(source);
  } catch (error) {
    if (error instanceof ManifestError) return error.message;
    throw error;
  }
  throw new Error('The manifest was accepted.');
}
