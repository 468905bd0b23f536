import { readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileStore } from 'fermata-sdk/file-store';
import { expect, test } from 'vitest';
import { scratchFolder } from './scratch';

test('any key stays inside the folder, apart from the others, and private', async () => {
  const parent = scratchFolder();
  const folder = join(parent, 'store');
  const keys = ['a', 'A', '../a', 'a/b', '', '__proto__', '日本語'.repeat(200)];
  await Promise.all(keys.map((key) => fileStore(folder).set(key, { key })));

  for (const key of keys) expect(await fileStore(folder).get(key)).toEqual({ key });
  expect(readdirSync(parent)).toEqual(['store']);
  expect(readdirSync(folder).map((name) => statSync(join(folder, name)).mode & 0o777)).toEqual(keys.map(() => 0o600));
});

test('writers of one key leave one whole value', async () => {
  const store = fileStore<string>(scratchFolder());
  const values = Array.from('abcdefgh').map((letter) => letter.repeat(100_000));
  await Promise.all(values.map((value) => store.set('key', value)));
  expect(values).toContain(await store.get('key'));
});

test('deleted and stale entries go, and files that are not its own stay', async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'notes.json'), 'mine');
  const store = fileStore<string>(folder);
  await store.set('kept', 'kept', 60_000);
  await store.set('stale', 'stale', 0);
  await store.set('deleted', 'deleted');
  await store.delete('deleted');

  expect(await store.get('stale')).toBeUndefined();
  expect(await store.values()).toEqual(['kept']);
  expect(readdirSync(folder)).toHaveLength(2);
});

test('a damaged file is named, and what it holds is not', async () => {
  const folder = scratchFolder();
  const store = fileStore(folder);
  await store.set('key', 1);
  await store.values();
  const file = join(folder, readdirSync(folder)[0]!);
  writeFileSync(file, 'secret-token');
  await expect(store.get('key')).rejects.toThrow(new Error(`${file} is not valid JSON.`));
});
