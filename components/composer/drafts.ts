import { v4 as uuid } from 'uuid';
import { readStored, removeStoredUnder, useStored, writeStored } from '@/components/shell/stored';

/**
 * A message that left the text box and that the server has not confirmed. It is stored, so a failure or a reload
 * loses no text. It keeps its ids, so sending it again cannot double it. `returned`: its text is back in the box.
 */
export type Attempt = { conversationId: string; messageId: string; text: string; returned: boolean };

const GAP = '\n\n';

/** Where one user's draft for one conversation is kept. All new conversations share a slot. */
export const draftSlot = (userId: string, conversationId = 'new'): string => `${userId}:${conversationId}`;

export const readDraft = (slot: string): string => readStored(`draft:${slot}`) ?? '';
export const useDraft = (slot: string): string => useStored(`draft:${slot}`) ?? '';
export const writeDraft = (slot: string, text: string): void => writeStored(`draft:${slot}`, text || null);

export function readAttempts(slot: string): Attempt[] {
  return JSON.parse(readStored(`attempts:${slot}`) ?? '[]') as Attempt[];
}

function writeAttempts(slot: string, attempts: Attempt[]): void {
  writeStored(`attempts:${slot}`, attempts.length > 0 ? JSON.stringify(attempts) : null);
}

/** Puts text before whatever has been typed since. */
export function restoreText(slot: string, text: string): void {
  writeDraft(slot, [text, readDraft(slot)].filter(Boolean).join(GAP));
}

export function beginAttempt(slot: string, conversationId: string, text: string): Attempt {
  const attempts = readAttempts(slot);
  const earlier = attempts.find((attempt) => attempt.returned && attempt.text === text);
  const attempt = { conversationId, messageId: uuid(), text, ...earlier, returned: false };
  writeAttempts(slot, [...attempts.filter(({ returned }) => !returned), attempt]);
  return attempt;
}

export function returnAttempt(slot: string, messageId: string): void {
  const attempts = readAttempts(slot);
  const attempt = attempts.find((candidate) => candidate.messageId === messageId && !candidate.returned);
  if (!attempt) return;
  restoreText(slot, attempt.text);
  writeAttempts(slot, attempts.with(attempts.indexOf(attempt), { ...attempt, returned: true }));
}

/** The server has the message. If only its reply was lost, the text leaves the box again, unless it has been edited. */
export function confirmAttempt(slot: string, messageId: string): void {
  const attempts = readAttempts(slot);
  const attempt = attempts.find((candidate) => candidate.messageId === messageId);
  if (!attempt) return;
  const draft = readDraft(slot);
  if (attempt.returned && (draft + GAP).startsWith(attempt.text + GAP))
    writeDraft(slot, draft.slice((attempt.text + GAP).length));
  writeAttempts(
    slot,
    attempts.filter((other) => other !== attempt),
  );
}

/** A new conversation has begun: what was typed or sent since its first message belongs to it. */
export function moveDraft(from: string, to: string): void {
  if (readDraft(from)) restoreText(to, readDraft(from));
  writeAttempts(to, [...readAttempts(to), ...readAttempts(from)]);
  forgetDraft(from);
}

/** For signing out: the next person at this browser must not find them. */
export function forgetAllDrafts(userId: string): void {
  for (const kind of ['draft', 'attempts']) removeStoredUnder(`${kind}:${userId}:`);
}

export function forgetDraft(slot: string): void {
  writeDraft(slot, '');
  writeAttempts(slot, []);
}
