import { mkdir, mkdtemp, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { readAppFolder } from '../../server/apps/folder';
import { parseManifest } from '../../server/apps/manifest/parse';
import { FILES, MANIFEST, refusalOf, SAMPLE } from './sample';

let parent: string;
let folder: string;

async function write(path: string, content: string | Buffer) {
  await mkdir(dirname(join(folder, path)), { recursive: true });
  await writeFile(join(folder, path), content);
}

beforeEach(async () => {
  parent = await mkdtemp(join(tmpdir(), 'fermata-folder-'));
  folder = join(parent, 'Thư viện (copy 2)');
  for (const [path, text] of Object.entries({ ...FILES, 'manifest.yaml': MANIFEST, '.env': 'KEY=1' }))
    await write(path, text);
});
afterEach(() => rm(parent, { recursive: true }));

test('reads the files that the manifest names and no other, also through a link to the folder', async () => {
  await symlink(folder, join(parent, 'link'));
  expect(await readAppFolder(folder)).toEqual(SAMPLE);
  expect(await readAppFolder(join(parent, 'link'))).toEqual(SAMPLE);
});

test('follows a module’s imports to its chunks, but only to scripts inside the folder', async () => {
  const chunks = {
    'ui/app.js':
      'import "react"; import "./chunks/a.js"; import "../.env"; import "../../outside.js"; // import "./unused.js"',
    'ui/chunks/a.js':
      'export * from "../app.js"; export const later = () => [import(`./b.mjs`), import("./gone.js"), import(import.meta.url)];',
    'ui/chunks/b.mjs': 'export default `unclosed',
  };
  for (const [path, text] of Object.entries({ ...chunks, 'ui/unused.js': '', '../outside.js': '' }))
    await write(path, text);
  const source = await readAppFolder(folder);
  expect(source.files).toEqual({ ...FILES, ...chunks });
  const { assets, warnings } = parseManifest(source);
  expect(assets.files).toEqual({ ...chunks, 'ui/app.css': FILES['ui/app.css'] });
  expect(warnings).toEqual([expect.stringContaining('imports ui/chunks/gone.js, which is missing')]);
});

test('finds a file whose accents are decomposed on disk', async () => {
  await write('manifest.yaml', MANIFEST.replace('ui/app.css', 'giao diện.css'));
  await write('giao diện.css'.normalize('NFD'), 'a {}');
  expect((await readAppFolder(folder)).files['giao diện.css']).toBe('a {}');
});

test('leaves a missing file for the parser to report at its field', async () => {
  await rm(join(folder, 'skills'), { recursive: true });
  expect(refusalOf(await readAppFolder(folder))).toBe(
    'contributes.skills[0].content (line 24) names the file skills/rules/SKILL.md, which is missing.',
  );
});

test('stays inside the folder', async () => {
  await writeFile(join(parent, 'outside.css'), 'private');
  await symlink(parent, join(folder, 'up'));
  await write('manifest.yaml', MANIFEST.replace('ui/app.css', 'up/outside.css'));
  await expect(readAppFolder(folder)).rejects.toThrow('up/outside.css is a link that leads out');
  await write('manifest.yaml', MANIFEST.replace('ui/app.css', '../outside.css'));
  await expect(readAppFolder(folder)).rejects.toThrow('must be a path inside');
});

test('names the cause when there is nothing right to read', async () => {
  await expect(readAppFolder(join(parent, 'gone'))).rejects.toThrow('There is no folder');
  await expect(readAppFolder(parent)).rejects.toThrow('has no manifest.yaml');
  await write('locales/vi.json', Buffer.from('{ "due": "échéance" }', 'latin1'));
  await expect(readAppFolder(folder)).rejects.toThrow('locales/vi.json is not UTF-8');
  await write('manifest.yaml', MANIFEST.replace('ui/app.css', 'ui'));
  await expect(readAppFolder(folder)).rejects.toThrow('ui is not a file');
});
