import type { CallStatus, EndReason, Outcome, RunStatus } from '../conversations/types';
import type { Environment } from '../environment';

/** `refused` is a call whose deferral could not be registered. */
export type InspectedStatus = CallStatus | 'refused';

export type OperationSummary = {
  toolCallId: string;
  /** Null unless the call is an operation. */
  operationId: string | null;
  /** The latest id that the app named and that is not this call's: mistyped, or refused. */
  namedId: string | null;
  status: InspectedStatus;
  endReason: EndReason | null;
  installationId: string | null;
  appId: string | null;
  environment: Environment;
  toolName: string;
  runId: string;
  conversationId: string;
  createdAt: string;
  deferredAt: string | null;
  settledAt: string | null;
  expiresAt: string;
  /** When an outcome arrived after Core had ended the call. */
  lateAt: string | null;
  /** How many of the app's requests were refused, and the code of the latest. */
  refusals: number;
  lastRefusal: string | null;
};

export type OperationPage = {
  items: OperationSummary[];
  nextCursor: string | null;
  /** A search, or `refusedOnly`, matched too much to look at it all. */
  partial: boolean;
  /** When it was read. */
  now: string;
};

export type Tone = 'good' | 'neutral' | 'warning' | 'bad';

export type TimelineEvent = {
  /** The call's own transitions, or one of the app's requests, or a notice. */
  action: string;
  /** `ok`, `replayed`, or the error code that the caller got. */
  code: string;
  title: string;
  tone: Tone;
  refused: boolean;
  httpStatus?: number;
  /** The id that the app named, when it is not this call's. */
  operationId?: string;
  /** The other tool call whose token this request for the operation carried. */
  tokenOf?: string;
  detail?: string;
  /** How to fix it. */
  advice?: string;
  count: number;
  at: string;
  lastAt: string;
};

export type Diagnosis = { tone: Tone; summary: string; advice?: string };

export type JobTokenView = { jobId: string; createdAt: string; expiresAt: string };

export type WaterfallCall = Pick<
  OperationSummary,
  'toolCallId' | 'toolName' | 'status' | 'createdAt' | 'deferredAt' | 'settledAt'
>;

export type WaterfallStep = { number: number; startedAt: string; endedAt: string; calls: WaterfallCall[] };

export type Waterfall = {
  status: RunStatus;
  createdAt: string;
  endedAt: string | null;
  steps: WaterfallStep[];
  /** Calls of steps far from the inspected one, left out of a very large run. */
  omittedCalls: number;
};

/** Everything about a call but its JSON. */
export type CallReport = OperationSummary & {
  userId: string;
  /** The database's clock. */
  now: string;
  diagnosis: Diagnosis;
  timeline: TimelineEvent[];
  deadlineAt: string | null;
  tokens: { delegatedUntil: string; jobs: JobTokenView[] };
  /** The installation as it is now. */
  installation: { mayComplete: boolean; mayIssueJobs: boolean; wantsNotices: boolean; uninstalled: boolean } | null;
  canResendNotice: boolean;
  run: Waterfall;
};

export type PayloadName = 'input' | 'data' | 'outcome' | 'lateOutcome' | 'modelOutput';

/** The beginning of a stored JSON text, and the size of the whole. */
export type PayloadPreview = { text: string; bytes: number; whole: boolean };

/** For the page, where parsing would round numbers and a large outcome would be slow. */
export type CallInspection = CallReport & {
  payloads: Record<PayloadName, PayloadPreview | null>;
  /** Where apps reach this deployment. */
  coreUrl: string;
};

/** For API clients. */
export type OperationDetail = CallReport & {
  input: unknown;
  data?: unknown;
  result?: unknown;
  error?: unknown;
  lateOutcome?: Outcome;
  modelOutput?: string;
  schemaMismatches: string[];
};

export type OutcomeCounts = Record<'completed' | 'failed' | 'cancelled' | 'expired', number>;

/** In milliseconds, each within 10% of the true figure. */
export type WaitPercentiles = { p50: number; p95: number; p99: number };

export type Figures = { pending: number; outcomes: OutcomeCounts; waits: WaitPercentiles | null };

/** A bucket's `pending` is the number at its end. The last bucket is still filling. */
export type Overview = Figures & { bucketSeconds: number; buckets: (Figures & { start: string })[] };

export type Period = '1h' | '24h' | '7d' | '30d';

export type ToolInUse = { appId: string; toolName: string };
