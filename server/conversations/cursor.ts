/** How far a subscriber has got: the last stored change, and the length of each part of the draft that it shows. */
export type Cursor = { seq: number; draft?: { messageId: string; lengths: number[] } };

const CURSOR = /^(\d{1,9})(?:_([\da-f-]{36})_([\d.]+))?$/;

export function writeCursor({ seq, draft }: Cursor): string {
  return draft ? `${seq}_${draft.messageId}_${draft.lengths.join('.')}` : String(seq);
}

export function readCursor(text: string): Cursor | undefined {
  const [, seq, messageId, lengths] = CURSOR.exec(text) ?? [];
  if (!seq) return undefined;
  return {
    seq: Number(seq),
    draft: messageId && lengths ? { messageId, lengths: lengths.split('.').map(Number) } : undefined,
  };
}
