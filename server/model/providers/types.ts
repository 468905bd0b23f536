import type {
  LanguageModelV3,
  LanguageModelV3FunctionTool,
  LanguageModelV3Prompt,
  LanguageModelV3StreamResult,
  SharedV3ProviderMetadata,
  SharedV3ProviderOptions,
} from '@ai-sdk/provider';
import type { ModelFetch } from '../fetch';

export type Connection = { modelName: string; baseURL: string; apiKey?: string; fetch: ModelFetch };

export type Call = { prompt: LanguageModelV3Prompt; tools: LanguageModelV3FunctionTool[]; abortSignal: AbortSignal };

/** One of the AI SDK's models, with what is particular to its wire format. */
export type Provider = {
  model: LanguageModelV3;
  stream(call: Call): PromiseLike<LanguageModelV3StreamResult>;
  /** The share of a stored part's metadata that this provider wrote. Without one, reasoning is not sent back. */
  ownMetadata(metadata: SharedV3ProviderMetadata | undefined): SharedV3ProviderOptions | undefined;
  /** Whether a call's arguments travel as JSON text or as an object. */
  argumentsAs: 'text' | 'object';
  /** The format has no flag for a failed call, and takes an `error` key instead. */
  errorsAsKey?: boolean;
  /** The rule for the names of a tool's top-level arguments, where there is one. */
  argumentName?: RegExp;
};
