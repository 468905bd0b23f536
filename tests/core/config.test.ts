import { expect, test } from 'vitest';
import { readConfig, SettingError } from '../../server/config';

test.each(['127.0.0.300', '127.0.0.0.1', 'not a host'])('HOST=%s is refused by name', (HOST) => {
  expect(() => readConfig({ HOST })).toThrow(new SettingError('HOST must be an IP address or a host name.'));
});

test.each([
  ['localhost', 'http://localhost:3000'],
  ['::1', 'http://[::1]:3000'],
  ['::', 'http://127.0.0.1:3000'],
])('HOST=%s is reached at %s', (HOST, url) => {
  expect(readConfig({ HOST }).url).toBe(url);
});
