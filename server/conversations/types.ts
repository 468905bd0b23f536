import type { Environment } from '../environment';

export type ToolState = 'input-streaming' | 'input-available' | 'output-pending' | 'output-available' | 'output-error';

export type CallStatus = 'running' | 'pending' | 'completed' | 'failed' | 'cancelled' | 'expired';

/** Why Core, not the app, ended a call. `no_answer` is a 5xx, an unreadable reply or a broken connection. */
export type EndReason =
  | 'stopped'
  | 'steered'
  | 'dismissed'
  | 'deleted'
  | 'uninstalled'
  | 'deadline'
  | 'tokens_expired'
  | 'timeout'
  | 'interrupted'
  | 'deferral_refused'
  | 'no_answer';

export type Outcome = { status: 'completed'; result?: unknown } | { status: 'failed'; error?: unknown };

export type ProsePartView = { type: 'text' | 'reasoning'; text: string };

export type ToolPartView = {
  type: 'tool';
  toolCallId: string;
  toolName: string;
  /** Null when the model named a tool that does not exist. */
  appId: string | null;
  installationId: string | null;
  state: ToolState;
  status: CallStatus;
  input?: unknown;
  operationId?: string;
  data?: unknown;
  result?: unknown;
  error?: unknown;
  endReason?: EndReason;
  lateOutcome?: Outcome;
  /** The reply had no room for this call's input and outcomes: `conversations.toolCall` gives them. */
  omitted?: true;
  createdAt: string;
  expiresAt?: string;
  settledAt?: string;
};

export type PartView = ProsePartView | ToolPartView;

/** A user's message, or one model step. */
export type MessageView = {
  id: string;
  /** Its place in the conversation. `conversations.messages` pages by it. */
  seq: number;
  runId: string;
  role: 'user' | 'assistant';
  parts: PartView[];
  /** The user stopped or steered this step while it was streaming. */
  cutShort?: true;
  createdAt: string;
};

export type RunStatus = 'running' | 'waiting' | 'completed' | 'stopped' | 'failed';

export type RunView = {
  id: string;
  status: RunStatus;
  error?: { code: string; message: string };
  /** The provider refused the step, and it will be tried again at `nextAt`. */
  retrying?: { attempt: number; message: string; nextAt: string };
};

/** `held`: its run stopped or failed, so it waits for the user to send or drop it. */
export type QueuedMessage = { id: string; text: string; held: boolean; createdAt: string };

export type ConversationState = { title: string; run: RunView; queued: QueuedMessage[] };

export type ConversationView = ConversationState & {
  id: string;
  environment: Environment;
  /** The latest page, oldest first. */
  messages: MessageView[];
  hasOlder: boolean;
  /** Pass it to `conversations.events` as `lastEventId` to get only what happens next. */
  cursor: string;
};

/** What a part of the step being streamed is. A tool part's text is its unfinished arguments. */
export type DraftPartHead =
  | { type: 'text' | 'reasoning' }
  | { type: 'tool'; toolCallId: string; toolName: string; appId: string | null; installationId: string | null };

export type ConversationEvent =
  /** First when there is no `lastEventId`, and whenever the subscriber is too far behind. It replaces everything. */
  | { type: 'snapshot'; conversation: ConversationView }
  /** New messages, and tool parts of earlier ones that changed. A message replaces the draft that has its id. */
  | ({ type: 'changes'; messages: MessageView[]; parts: ToolPartView[] } & ConversationState)
  /** More of the step being streamed. At `offset` 0 a part begins; another `messageId` replaces the whole draft. */
  | { type: 'text-delta'; messageId: string; index: number; part: DraftPartHead; offset: number; delta: string }
  /** The attempt being streamed is void. */
  | { type: 'draft-dropped'; messageId: string };

export type PendingToolResult = {
  operationId: string;
  data?: unknown;
  toolCallId: string;
  toolName: string;
  runId: string;
  appId: string;
  installationId: string;
  environment: Environment;
  createdAt: string;
  expiresAt: string;
};

export type ConversationSummary = {
  id: string;
  title: string;
  environment: Environment;
  runStatus: RunStatus;
  /** How many of its operations are pending. */
  pending: number;
  unread: boolean;
  activeAt: string;
};

/** A user's pending items in all conversations: the newest 100, and how many there are (counted up to 1,000). */
export type WaitingOnYou = {
  items: (PendingToolResult & { conversationId: string; conversationTitle: string })[];
  total: number;
};
