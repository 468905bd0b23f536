import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { createTranslator } from 'use-intl/core';
import { expect, test } from 'vitest';
import { LOCALES, type Messages, type MessageTree } from '@/components/i18n/define-messages';
import { packageRoot } from '@/server/package-root';

const folder = join(packageRoot, 'components');
const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('messages.ts'));

function flatten(tree: MessageTree, prefix = ''): [key: string, text: string][] {
  return Object.entries(tree).flatMap(([key, value]) =>
    typeof value === 'string' ? [[prefix + key, value] as [string, string]] : flatten(value, `${prefix}${key}.`),
  );
}

const argumentsOf = (text: string) => [...text.matchAll(/\{(\w+)[,}]/g)].map(([, name]) => name!);
const tagsOf = (text: string) => [...text.matchAll(/<(\w+)>/g)].map(([, name]) => name!);

// The types see a missing key. They cannot see a translation's syntax, or an argument that English does not have.
test.each(files)('every message in %s can be formatted from its English arguments', async (file) => {
  const areas = Object.values((await import(join(folder, file))) as Record<string, Messages<MessageTree>>);
  const faults: string[] = [];
  for (const area of areas.filter((exported) => 'en' in exported)) {
    for (const locale of LOCALES) {
      const t = createTranslator({
        locale,
        messages: area[locale] as Record<string, string>,
        onError: ({ message }) => faults.push(`${locale}: ${message}`),
      });
      for (const [key, english] of flatten(area.en)) {
        const values = [
          ...argumentsOf(english).map((name) => [name, 2]),
          ...tagsOf(english).map((name) => [name, String]),
        ];
        t.markup(key, Object.fromEntries(values) as Record<string, number>);
      }
    }
  }
  expect(areas).not.toEqual([]);
  expect(faults).toEqual([]);
});
