import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { translator } from '../../components/app-frame/runtime/locale';
import { awaitedTitle } from '../../components/cards/awaited-title';
import { escapeHidden, plainText, shorten } from '../../components/cards/plain-text';

describe('awaitedTitle', () => {
  test.each([
    [{ kind: 'approval', title: 'Approve?' }, 'Approve?'],
    [{ message: 'Pay now', description: 'Later' }, 'Pay now'],
    [{ title: ' \u202e ', question: 'Ship it?' }, 'Ship it?'],
    ['Two\r\n\tlines', 'Two lines'],
    ['invoice\u202efdp.exe', 'invoicefdp.exe'],
    ['x'.repeat(65_000), `${'x'.repeat(120)}…`],
  ])('finds the words in data %#', (data, title) => {
    expect(awaitedTitle(data)).toBe(title);
  });

  test.each([[undefined], [null], [0], [''], [['title']], [{ title: 7 }]])('has none for %j', (data) => {
    expect(awaitedTitle(data)).toBeUndefined();
  });

  test('is one short line for any JSON', () => {
    const data = fc.oneof(
      fc.jsonValue(),
      fc.record({ title: fc.string({ unit: 'binary', maxLength: 300, size: 'max' }) }),
    );
    fc.assert(
      fc.property(data, (value) => /^[^\p{Cc}\p{Cs}\p{Bidi_Control}]{0,121}$/u.test(awaitedTitle(value) ?? '')),
      { seed: 4, numRuns: 500 },
    );
  });
});

test('text keeps its lines, scripts and joined emoji', () => {
  const text = 'Tiếng Việt\n日本語 مرحبا 👩‍👩‍👧';
  expect(plainText(text)).toBe(text);
});

test('shortening never splits a character', () => {
  expect(shorten('ab👩‍👩‍👧cd', 5)).toBe('ab…');
  expect(shorten('abe\u0302\u0301x', 4)).toBe('ab…');
  expect(shorten('abc', 3)).toBe('abc');
});

test('JSON with its hidden characters escaped is the same value', () => {
  const json = escapeHidden(JSON.stringify({ 'a\u202e': '\u2066\u0085' }, null, 2));
  expect(json).toMatch(/^[ -~\n]+$/);
  expect(JSON.parse(json)).toEqual({ 'a\u202e': '\u2066\u0085' });
});

describe('an app’s translations', () => {
  const messages = {
    en: { 'flat.key': 'Flat', nested: { key: 'Nested' }, hello: 'Hi {name}, {{ count }} new {unknown}' },
    'ja-JP': { nested: { key: '入れ子' } },
  };
  const t = translator({ default: 'en', messages }, 'ja');

  test('come from the language, then the default, then the key', () => {
    expect([t('nested.key'), t('flat.key'), t('absent.key'), t('nested')]).toEqual([
      '入れ子',
      'Flat',
      'absent.key',
      'nested',
    ]);
  });

  test('fill in both styles of placeholder', () => {
    expect(t('hello', { name: '$&', count: 0 })).toBe('Hi $&, 0 new {unknown}');
  });
});
