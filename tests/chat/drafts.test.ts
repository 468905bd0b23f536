import { randomUUID } from 'node:crypto';
import { beforeEach, expect, test, vi } from 'vitest';
import {
  beginAttempt,
  confirmAttempt,
  moveDraft,
  readAttempts,
  readDraft,
  returnAttempt,
  writeDraft,
} from '@/components/composer/drafts';

let slot = '';
const kept = new Map<string, string>();
const storage = {
  getItem: (key: string) => kept.get(key) ?? null,
  setItem: kept.set.bind(kept),
  removeItem: kept.delete.bind(kept),
};

beforeEach(() => {
  slot = randomUUID();
  kept.clear();
  vi.stubGlobal('localStorage', storage);
});

function failedSend(text: string) {
  const attempt = beginAttempt(slot, 'first', text);
  returnAttempt(slot, attempt.messageId);
  return attempt;
}

test('a failed message returns once, before what was typed since', () => {
  writeDraft(slot, 'typed since');
  returnAttempt(slot, failedSend('failed').messageId);
  expect(readDraft(slot)).toBe('failed\n\ntyped since');
});

test('the same text is sent again under the same ids, and other text is not', () => {
  const attempt = failedSend('Pay');
  expect(beginAttempt(slot, 'second', 'Pay')).toEqual(attempt);
  returnAttempt(slot, attempt.messageId);
  const edited = beginAttempt(slot, 'second', 'Pay twice');
  expect(edited.messageId).not.toBe(attempt.messageId);
  expect(readAttempts(slot)).toEqual([edited]);
});

test('the same text sent twice on purpose is two messages', () => {
  expect(beginAttempt(slot, 'c', 'Yes').messageId).not.toBe(beginAttempt(slot, 'c', 'Yes').messageId);
});

test.each([
  ['Pay', ''],
  ['Pay\n\nand more', 'and more'],
  ['Payment, edited', 'Payment, edited'],
])('when a failed message turns out to have arrived, the draft %j becomes %j', (draft, left) => {
  const { messageId } = failedSend('Pay');
  writeDraft(slot, draft);
  confirmAttempt(slot, messageId);
  expect(readDraft(slot)).toBe(left);
  expect(readAttempts(slot)).toEqual([]);
});

test('a draft follows its new conversation, and leaves nothing behind', () => {
  const { messageId } = beginAttempt(slot, 'c', 'second message');
  writeDraft(slot, 'third');
  moveDraft(slot, 'c');
  returnAttempt('c', messageId);
  expect(readDraft('c')).toBe('second message\n\nthird');
  expect([...kept.keys()].filter((key) => key.includes(slot))).toEqual([]);
});

test('typing goes on when storage is full', () => {
  vi.stubGlobal('localStorage', {
    ...storage,
    setItem: () => {
      throw new DOMException('Full', 'QuotaExceededError');
    },
  });
  writeDraft(slot, 'still here');
  expect(readDraft(slot)).toBe('still here');
});
