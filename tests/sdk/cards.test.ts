import { approvalCard, deferral, deviceCodeCard, linkCard, progressCard } from 'fermata-sdk';
import { cardSchema } from 'fermata-sdk/cards';
import { expect, test } from 'vitest';

const title = 'Title';
const url = 'http://127.0.0.1:8787/page?a=1';

test('what a builder makes, the page recognises after a trip through JSON', () => {
  const cards = [
    approvalCard({ title, details: [{ label: 'Amount', value: '$1' }], approve: { path: '/yes', label: 'Yes' } }),
    linkCard({ title, url, purpose: 'pay' }),
    deviceCodeCard({ title, code: 'BCDF-GHJK', verificationUrl: url }),
    progressCard({ title, percent: 0 }),
  ];
  expect(cards.map((card) => cardSchema.parse(JSON.parse(JSON.stringify(card))))).toEqual(cards);
});

test('a builder names the wrong field', () => {
  expect(() => linkCard({ title, url: 'javascript:void 0' })).toThrow(/url/);
  expect(() => progressCard({ title, percent: 101 })).toThrow(/percent/);
  for (const path of ['yes', '//host/yes', url])
    expect(() => approvalCard({ title, approve: { path } })).toThrow(/path/);
});

test('a deferral carries the id and the data, and never the token', () => {
  const handle = { operationId: 'op', token: 'secret' };
  expect(deferral(handle, { data: false })).toEqual({
    _sota: { deferredToolResult: { operationId: 'op', data: false } },
  });
  expect(() => deferral({ operationId: '..' })).toThrow(/operationId/);
});
