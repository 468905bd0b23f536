import type { JSONSchema7, SharedV3ProviderMetadata } from '@ai-sdk/provider';

/** What a provider needs back on later steps, such as a reasoning signature. Stored and replayed untouched. */
type Signed = { providerMetadata?: SharedV3ProviderMetadata };

export type ProsePart = Signed & { type: 'text' | 'reasoning'; text: string };

/** A call as the model wrote it: `name` is the name it was offered, and `text` its unparsed arguments. */
export type RequestedCall = Signed & { type: 'tool'; name: string; text: string };

export type StepPart = ProsePart | RequestedCall;

/** A call with its one result. `id` is Core's UUID, `input` is JSON text, and `output` is what the model is given. */
export type SettledCall = Signed & {
  type: 'tool';
  id: string;
  name: string;
  input: string;
  output: string;
  /** The size of the whole output. It is larger than `output` when only the beginning was worth reading. */
  outputBytes: number;
  isError: boolean;
};

/** The history may begin with either role, and turns of one role may follow each other. */
export type Turn = { role: 'user'; text: string } | { role: 'assistant'; parts: (ProsePart | SettledCall)[] };

export type OfferedTool = {
  /** The name that the model sees, derived from the app and the tool. */
  name: string;
  description: string;
  inputSchema: JSONSchema7;
  appId: string;
  /** The manifest's name. */
  toolName: string;
};

export type Retrying = { attempt: number; message: string; delayMs: number };

export type StepRequest = {
  system: string;
  turns: Turn[];
  /** The same array for as long as the installed apps stay the same, so work on it can be cached. */
  tools: readonly OfferedTool[];
  signal: AbortSignal;
  /** Called on each change with the attempt's live array. Parts are only appended, and their `text` only grows. */
  onProgress: (parts: readonly StepPart[]) => void;
  /** The attempt failed and what it streamed is void. Another follows after the delay. */
  onRetry: (retrying: Retrying) => void;
};

export type Model = {
  /** As configured, such as `anthropic/claude-sonnet-4-5` or `demo`. */
  readonly label: string;
  /** More history than this cannot fit the context, so it is not read from the database. */
  readonly historyBytes: number;
  /** How many tools the provider takes in one request, where that is known. */
  readonly maxTools?: number;
  /**
   * Fits the request to the context, streams it and retries it. The final parts keep the order of `onProgress`.
   * Rejects with a `ModelError` once it gives up, or with the signal's reason.
   */
  step(request: StepRequest): Promise<StepPart[]>;
};

/** Why a step failed for good. The message is shown to the user, so it never holds a key. */
export class ModelError extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}
