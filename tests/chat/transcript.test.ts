import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { rowsOf } from '@/components/chat/rows';
import { lookOf, sentenceOf, titleOf } from '@/components/chat/tool/look';
import {
  latestCalls,
  reduceTranscript,
  type Transcript,
  type TranscriptAction,
} from '@/components/chat/transcript-state';
import type { MessageView, PartView, RunStatus, ToolPartView } from '@/server/conversations/types';

const text = (words: string): PartView => ({ type: 'text', text: words });

const call = (toolCallId: string, more: Partial<ToolPartView> = {}): ToolPartView => ({
  type: 'tool',
  toolCallId,
  toolName: 'request-approval',
  appId: 'app',
  installationId: 'i',
  state: 'output-pending',
  status: 'pending',
  createdAt: '',
  ...more,
});

const message = (seq: number, role: MessageView['role'], ...parts: PartView[]): MessageView => ({
  id: `m${seq}`,
  seq,
  runId: 'r',
  role,
  parts,
  createdAt: '',
});

const transcript = (messages: MessageView[], status: RunStatus = 'running'): Transcript => ({
  id: 'c',
  title: 'Title',
  environment: 'production',
  run: { id: 'r', status },
  queued: [],
  messages,
  hasOlder: false,
});

const changes = (
  messages: MessageView[],
  parts: ToolPartView[] = [],
  status: RunStatus = 'running',
): TranscriptAction => ({
  type: 'changes',
  title: 'Title',
  run: { id: 'r', status },
  queued: [],
  messages,
  parts,
});

const delta = (messageId: string, offset: number, words: string, index = 0): TranscriptAction => ({
  type: 'text-delta',
  messageId,
  index,
  part: { type: 'text' },
  offset,
  delta: words,
});

const apply = (start: Transcript, ...actions: TranscriptAction[]) =>
  actions.reduce<Transcript | undefined>(reduceTranscript, start)!;

const asked = transcript([message(10, 'user', text('Hi'))]);

describe('the step being streamed', () => {
  test('reads the same however its text is cut up, and whatever is replayed', () => {
    const pieces = fc.array(fc.tuple(fc.string({ unit: 'grapheme' }), fc.nat()), { minLength: 1 });
    fc.assert(
      fc.property(pieces, (steps) => {
        const sent: TranscriptAction[] = [];
        let state = asked;
        let whole = '';
        for (const [piece, replay] of steps) {
          sent.push(delta('m11', whole.length, piece));
          whole += piece;
          state = apply(state, sent.at(-1)!, sent[replay % sent.length]!);
          expect(state.streaming?.parts[0]?.text).toBe(whole);
        }
      }),
      { seed: 4 },
    );
  });

  test('ignores text that would follow a gap', () => {
    const started = apply(asked, delta('m11', 0, 'Do '));
    expect(apply(started, delta('m11', 7, 'pay'), delta('m11', 0, 'skipped a part', 2))).toBe(started);
  });

  test('is replaced by another attempt, and dropped only by its own id', () => {
    const second = apply(asked, delta('a', 0, 'First try'), delta('b', 0, 'Second'), {
      type: 'draft-dropped',
      messageId: 'a',
    });
    expect(second.streaming).toEqual({ id: 'b', parts: [text('Second')] });
    expect(apply(second, { type: 'draft-dropped', messageId: 'b' }).streaming).toBeUndefined();
  });

  test('gives way to its stored message, even to a delta that comes late', () => {
    const stored = changes([message(11, 'assistant', text('Hello'))]);
    const state = apply(asked, delta('m11', 0, 'Hel'), stored, delta('m11', 0, 'Hel'), stored);
    expect(rowsOf(state, []).map(({ parts }) => parts)).toEqual([[text('Hi')], [text('Hello')]]);
  });

  test('outlasts other changes, but not its run', () => {
    const streaming = apply(asked, delta('m11', 0, 'Hel'));
    expect(apply(streaming, changes([])).streaming).toBe(streaming.streaming);
    expect(apply(streaming, changes([], [], 'failed')).streaming).toBeUndefined();
  });

  test.each([
    ['{"city":"Ha', { city: 'Ha' }],
    ['', undefined],
  ])('shows a call whose arguments so far are %j', (written, input) => {
    const part = { type: 'tool', toolCallId: 't', toolName: 'book', appId: 'app', installationId: 'i' } as const;
    const state = apply(asked, { type: 'text-delta', messageId: 'm11', index: 0, part, offset: 0, delta: written });
    expect(rowsOf(state, []).at(-1)?.parts).toMatchObject([{ ...part, state: 'input-streaming', input }]);
  });
});

describe('stored messages', () => {
  test('a changed call replaces its part and leaves all else as it was', () => {
    const before = transcript([message(1, 'user', text('Hi')), message(2, 'assistant', call('a'), call('b'))]);
    const after = apply(before, changes([], [call('b', { status: 'completed' }), call('on an older page')]));
    expect(latestCalls(after.messages).map(({ status }) => status)).toEqual(['pending', 'completed']);
    expect(after.messages[0]).toBe(before.messages[0]);
    expect(after.messages[1]?.parts[0]).toBe(before.messages[1]?.parts[0]);
  });

  test('an older page goes in front once, and never across a gap', () => {
    const page: TranscriptAction = { type: 'older', before: 10, messages: [message(9, 'assistant')], hasOlder: true };
    expect(apply(asked, page, page).messages.map(({ seq }) => seq)).toEqual([9, 10]);
    const resynced = transcript([message(200, 'user')]);
    expect(apply(resynced, page)).toBe(resynced);
  });

  test('the steps of an answer are copied as one, once it is finished', () => {
    const steps = [
      message(1, 'user', text('Hi')),
      message(2, 'assistant', text('Asking.'), call('a')),
      message(3, 'assistant', text('Done.')),
    ];
    const answers = (status: RunStatus) => rowsOf(transcript(steps, status), []).map(({ answer }) => answer);
    expect(answers('completed')).toEqual([undefined, undefined, 'Asking.\n\nDone.']);
    expect(answers('running')).toEqual([undefined, undefined, undefined]);
  });
});

describe('a tool call', () => {
  test.each([
    [{ state: 'input-streaming', status: 'running' }, 'preparing'],
    [{ status: 'cancelled', endReason: 'stopped' }, 'cancelled'],
    [{ status: 'cancelled', endReason: 'timeout' }, 'failed'],
    [{ status: 'expired', endReason: 'deadline' }, 'expired'],
    [{ status: 'cancelled', endReason: 'stopped', lateOutcome: { status: 'completed' } }, 'late'],
  ] as const)('%j looks %s', (part, look) => expect(lookOf(call('a', part))).toBe(look));

  test.each([null, undefined, 0, [], { message: {} }])('with %j for data or result still has words', (value) => {
    expect(titleOf(call('a', { data: value }))).toBe('Request approval');
    expect(sentenceOf(value)).toBeUndefined();
  });
});
