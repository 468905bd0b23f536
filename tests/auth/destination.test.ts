import { expect, it } from 'vitest';
import { destination } from '../../components/sign-in/destination';

const ORIGIN = 'http://127.0.0.1:3000';
const after = (next: string) => destination(`${ORIGIN}/sign-in?next=${encodeURIComponent(next)}#token=secret`);

it.each(['/settings', '/operations?status=pending&search=a%26b'])('returns to %s', (next) => {
  expect(after(next)).toBe(ORIGIN + next);
});

it.each([
  '',
  '//elsewhere.example',
  '/\\elsewhere.example',
  '/\t/elsewhere.example',
  'https://elsewhere.example/',
  `${ORIGIN}@elsewhere.example/`,
  'http://127.0.0.1:30001/',
  'javascript:alert(1)',
  `blob:${ORIGIN}/id`,
  'http://[',
  '/sign-in?next=/',
])('goes to the chat instead of %j', (next) => {
  expect(after(next)).toBe(`${ORIGIN}/`);
});

it('stays on our origin when a path comes to look like a host', () => {
  expect(new URL(after('/.//elsewhere.example')).origin).toBe(ORIGIN);
});
