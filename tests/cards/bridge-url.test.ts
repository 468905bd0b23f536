import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bridgeUrl } from '../../components/app-frame/bridge-url';

const BRIDGE = '/api/apps/own/fetch';

test.each([
  ['/api/hello?x=1#part', '/api/hello?x=1'],
  ['api/hello', '/api/hello'],
  ['', '/'],
  ['/../../other/fetch/x', '/other/fetch/x'],
  ['/%2e%2E/.%2e/trpc', '/trpc'],
  ['\\..\\..\\trpc', '/trpc'],
  ['/files/a%2Fb/é', '/files/a%2Fb/%C3%A9'],
  ['/x?next=/../y', '/x?next=/../y'],
])('%j stays under the bridge', (path, rest) => {
  expect(bridgeUrl('own', path)).toBe(BRIDGE + rest);
});

test.each([
  'https://example.test/x',
  '//example.test/x',
  '/\\example.test',
  'data:,x',
  '/..%2f..%2ftrpc',
  '/a%5C%2E.%5Cb',
])('%j is refused', (path) => {
  expect(() => bridgeUrl('own', path)).toThrow('is not a path on the app');
});

test('no path resolves outside the bridge', () => {
  const piece = fc.constantFrom(
    '/',
    '\\',
    '.',
    '..',
    '%2e',
    '%2f',
    '%5c',
    '\t',
    '\n',
    ' ',
    '?',
    '#',
    ':',
    '@',
    'a',
    ';',
  );
  fc.assert(
    fc.property(fc.string({ unit: piece, maxLength: 14, size: 'max' }), (path) => {
      let address;
      try {
        address = bridgeUrl('own', path);
      } catch (error) {
        return error instanceof TypeError;
      }
      return new URL(address, 'http://fermata.test/c/1').href.startsWith(`http://fermata.test${BRIDGE}/`);
    }),
    { seed: 4, numRuns: 5000 },
  );
});
