import type {
  ConversationEvent,
  ConversationView,
  DraftPartHead,
  MessageView,
  ToolPartView,
} from '@/server/conversations/types';

/** The model step that is being streamed. */
export type StreamingStep = { id: string; parts: (DraftPartHead & { text: string })[] };

export type Transcript = Omit<ConversationView, 'cursor'> & { streaming?: StreamingStep };

export type TranscriptAction =
  | ConversationEvent
  /** The page of messages before the one whose `seq` is `before`. */
  | { type: 'older'; before: number; messages: MessageView[]; hasOlder: boolean };

type Action<Type> = Extract<TranscriptAction, { type: Type }>;

/** Applying an event twice changes nothing, and a message that did not change keeps its identity. */
export function reduceTranscript(state: Transcript | undefined, action: TranscriptAction): Transcript | undefined {
  if (action.type === 'snapshot') return action.conversation;
  if (!state) return state;
  switch (action.type) {
    case 'changes':
      return applyChanges(state, action);
    case 'text-delta':
      return applyDelta(state, action);
    case 'draft-dropped':
      return state.streaming?.id === action.messageId ? { ...state, streaming: undefined } : state;
    case 'older':
      // A snapshot may have replaced the messages since this page was asked for.
      if (state.messages[0]?.seq !== action.before) return state;
      return { ...state, messages: [...action.messages, ...state.messages], hasOlder: action.hasOlder };
  }
}

function applyChanges(state: Transcript, { title, run, queued, ...changed }: Action<'changes'>): Transcript {
  const arrived = new Set(changed.messages.map(({ id }) => id));
  const parts = new Map(changed.parts.map((part) => [part.toolCallId, part]));
  const messages = [...state.messages.filter(({ id }) => !arrived.has(id)), ...changed.messages]
    .sort((a, b) => a.seq - b.seq)
    .map((message) => withParts(message, parts));
  const stillStreaming = state.streaming && run.status === 'running' && !arrived.has(state.streaming.id);
  return { ...state, title, run, queued, messages, streaming: stillStreaming ? state.streaming : undefined };
}

function withParts(message: MessageView, changed: Map<string, ToolPartView>): MessageView {
  if (!message.parts.some((part) => part.type === 'tool' && changed.has(part.toolCallId))) return message;
  return {
    ...message,
    parts: message.parts.map((part) => (part.type === 'tool' && changed.get(part.toolCallId)) || part),
  };
}

function applyDelta(state: Transcript, { messageId, index, part, offset, delta }: Action<'text-delta'>): Transcript {
  if (state.messages.findLast(({ id }) => id === messageId)) return state;
  const parts = state.streaming?.id === messageId ? [...state.streaming.parts] : [];
  const known = parts[index]?.text ?? '';
  // Text after a gap would read as something that the model never said. The stored message will bring all of it.
  if (index > parts.length || offset > known.length) return state;
  parts[index] = { ...part, text: known.slice(0, offset) + delta + known.slice(offset + delta.length) };
  return { ...state, streaming: { id: messageId, parts } };
}

export const isLive = ({ run }: Pick<Transcript, 'run'>): boolean =>
  run.status === 'running' || run.status === 'waiting';

/** The tool calls of the latest step that made any: only they can be unsettled. */
export function latestCalls(messages: MessageView[]): ToolPartView[] {
  const step = messages.findLast(({ parts }) => parts.some(({ type }) => type === 'tool'));
  return step?.parts.filter((part) => part.type === 'tool') ?? [];
}

export const isSettled = ({ status }: ToolPartView): boolean => status !== 'running' && status !== 'pending';

/** Whether the server has this user message, sent or queued. */
export function hasMessage({ messages, queued }: Pick<Transcript, 'messages' | 'queued'>, messageId: string): boolean {
  return queued.some(({ id }) => id === messageId) || messages.findLast(({ id }) => id === messageId) !== undefined;
}
