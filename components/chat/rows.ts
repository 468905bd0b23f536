import { parse as parsePartial } from 'partial-json';
import type { MessageView, PartView } from '@/server/conversations/types';
import { isLive, type StreamingStep, type Transcript } from './transcript-state';

/** A user's message or a model step, as the transcript draws it. Steps that follow each other read as one answer. */
export type Row = Pick<MessageView, 'id' | 'role' | 'parts' | 'cutShort'> & {
  streaming?: true;
  /** On the last step of a finished answer: the text of all its steps. */
  answer?: string;
};

/** Unfinished arguments are parsed again at every delta, so only this much of them is. */
const MOST_PARTIAL_INPUT = 32_000;

export type Outgoing = { messageId: string; text: string };

export function textOf(parts: PartView[]): string {
  return parts.flatMap((part) => (part.type === 'text' ? [part.text] : [])).join('\n\n');
}

/** The arguments so far, for an app's view that renders while they are written. */
function partialInput(text: string): unknown {
  try {
    return parsePartial(text.slice(0, MOST_PARTIAL_INPUT));
  } catch {
    return undefined;
  }
}

function streamingRow({ id, parts }: StreamingStep): Row {
  const view = parts.map(({ text, ...head }): PartView =>
    head.type === 'tool'
      ? { ...head, state: 'input-streaming', status: 'running', input: partialInput(text), createdAt: '' }
      : { type: head.type, text },
  );
  return { id, role: 'assistant', parts: view, streaming: true };
}

/** `outgoing` messages have left the text box, and the server has not shown them yet. */
export function rowsOf(transcript: Transcript | undefined, outgoing: Outgoing[]): Row[] {
  const messages = transcript?.messages ?? [];
  const rows: Row[] = [];
  let texts: string[] = [];
  for (const [index, message] of messages.entries()) {
    const next = messages[index + 1];
    texts = message.role === 'user' ? [] : [...texts, textOf(message.parts)];
    const endsAnswer = next ? next.role === 'user' : transcript && !isLive(transcript);
    rows.push(endsAnswer ? { ...message, answer: texts.filter(Boolean).join('\n\n') } : message);
  }
  if (transcript?.streaming) rows.push(streamingRow(transcript.streaming));
  for (const { messageId, text } of outgoing)
    rows.push({ id: messageId, role: 'user', parts: [{ type: 'text', text }] });
  return rows;
}
