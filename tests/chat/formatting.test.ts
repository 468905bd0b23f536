import { expect, test } from 'vitest';
import { byPeriod } from '@/components/chat/list/periods';
import { formatDuration } from '@/components/shell/duration';
import { webUrl } from '@/components/ui/web-url';

test.each([
  [-5, 'en', '0 sec'],
  [59, 'en', '59 sec'],
  [59.6, 'en', '1 min'],
  [89 * 60, 'en', '89 min'],
  [24 * 3600, 'en', '24 hr'],
  [7 * 86_400 - 1, 'en', '7 days'],
  [600, 'vi', '10 phút'],
])('%d seconds in %s is %s', (seconds, locale, words) => expect(formatDuration(seconds * 1000, locale)).toBe(words));

test('conversations are grouped by local calendar day, each once', () => {
  const at = (id: string, day: number, hour: number) => ({ id, activeAt: new Date(2027, 2, day, hour).toISOString() });
  const items = [at('a', 1, 0), at('b', 0, 23), at('a', -1, 12), at('c', -6, 0), at('d', -7, 23)];
  const groups = byPeriod(items, new Date(2027, 2, 1, 9).getTime());
  expect(groups.map(([period, found]) => `${period}: ${found.map(({ id }) => id).join()}`)).toEqual([
    'today: a',
    'yesterday: b',
    'week: c',
    'earlier: d',
  ]);
});

test.each([
  'javascript:alert(1)',
  ' JaVaScRiPt:alert(1)',
  'data:text/html,x',
  '//example.com',
  '/settings',
  'https://bank.example@other.example',
  '',
  undefined,
])('%j is not a link', (href) => expect(webUrl(href)).toBeUndefined());

test('a look-alike host is shown as what it is', () => {
  expect(webUrl('https://аpple.example/')?.host).toBe('xn--pple-43d.example');
});
