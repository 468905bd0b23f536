import type {
  LanguageModelV3FinishReason,
  LanguageModelV3StreamPart,
  SharedV3ProviderMetadata,
} from '@ai-sdk/provider';
import { LIMITS } from '../limits';
import { ModelError, type StepPart, type StepRequest } from './types';

/** Well past the calls that a step may make, so that the run can tell the model of that limit instead. */
const MAX_PARTS = 8 * LIMITS.callsPerStep;
const MAX_CHARACTERS = 16 * 1024 * 1024;

const CUT_SHORT_NOTE = '\n\n_[The answer was cut off here: the model reached its output limit.]_';

// What compatible servers say in place of `stop` and `length`.
const ENDED_WELL = /^(eos|eos_token|end|end_turn|stop|stop_sequence|tool_use|complete)$/i;
const RAN_OUT = /^(model_length|max_tokens)$/i;

function sign(part: StepPart | undefined, metadata: SharedV3ProviderMetadata | undefined): void {
  if (!part || !metadata) return;
  const signed = (part.providerMetadata ??= {});
  for (const [provider, values] of Object.entries(metadata)) signed[provider] = { ...signed[provider], ...values };
}

/** The parts of one attempt. An id names a part only while it is open, since providers reuse theirs. */
class Draft {
  readonly parts: StepPart[] = [];
  private readonly open = {
    text: new Map<string, StepPart>(),
    reasoning: new Map<string, StepPart>(),
    tool: new Map<string, StepPart>(),
  };
  private characters = 0;

  constructor(private readonly onProgress: StepRequest['onProgress']) {}

  start(id: string, part: StepPart, metadata?: SharedV3ProviderMetadata): StepPart {
    if (this.parts.push(part) > MAX_PARTS) {
      throw new ModelError('model_output_too_large', `The model sent more than ${MAX_PARTS} parts in one step.`);
    }
    this.open[part.type].set(id, part);
    sign(part, metadata);
    this.onProgress(this.parts);
    return part;
  }

  extend(type: StepPart['type'], id: string, text: string, metadata?: SharedV3ProviderMetadata): void {
    const part = this.open[type].get(id);
    sign(part, metadata);
    if (!part || text === '') return;
    this.characters += text.length;
    if (this.characters > MAX_CHARACTERS) {
      throw new ModelError(
        'model_output_too_large',
        `The model wrote more than ${MAX_CHARACTERS} characters in one step.`,
      );
    }
    part.text += text;
    this.onProgress(this.parts);
  }

  /** The finished call has the whole of the arguments, whether or not they were streamed. */
  finishCall(id: string, name: string, input: string, metadata?: SharedV3ProviderMetadata): void {
    const part = this.open.tool.get(id) ?? this.start(id, { type: 'tool', name, text: '' });
    if (!input.startsWith(part.text)) throw new Error('The arguments of a call changed while they streamed.');
    this.extend('tool', id, input.slice(part.text.length), metadata);
    this.open.tool.delete(id);
  }

  add(event: LanguageModelV3StreamPart): void {
    switch (event.type) {
      case 'text-start':
        return void this.start(event.id, { type: 'text', text: '' }, event.providerMetadata);
      case 'reasoning-start':
        return void this.start(event.id, { type: 'reasoning', text: '' }, event.providerMetadata);
      case 'tool-input-start':
        return void this.start(event.id, { type: 'tool', name: event.toolName, text: '' }, event.providerMetadata);
      case 'text-delta':
        return this.extend('text', event.id, event.delta, event.providerMetadata);
      case 'reasoning-delta':
        return this.extend('reasoning', event.id, event.delta, event.providerMetadata);
      case 'tool-input-delta':
        return this.extend('tool', event.id, event.delta, event.providerMetadata);
      case 'text-end':
        return this.extend('text', event.id, '', event.providerMetadata);
      case 'reasoning-end':
        return this.extend('reasoning', event.id, '', event.providerMetadata);
      case 'tool-call':
        return this.finishCall(event.toolCallId, event.toolName, event.input, event.providerMetadata);
      case 'finish':
        // What signs the message as a whole is kept on its first part.
        return sign(this.parts[0], event.providerMetadata?.message && { message: event.providerMetadata.message });
      case 'error':
        throw event.error;
      default:
    }
  }
}

function markCutShort(parts: StepPart[]): StepPart[] {
  const last = parts.findLast(({ type, text }) => type === 'tool' || (type === 'text' && text.trim() !== ''));
  if (!last) throw new ModelError('model_output_limit', 'The model reached its output limit before it answered.');
  if (last.type === 'text') last.text += CUT_SHORT_NOTE;
  // A call cut off before its first argument must fail like any other cut call, not run with no arguments.
  else if (/^\s*(\{\})?$/.test(last.text)) last.text = '{';
  return parts;
}

function conclude(parts: StepPart[], { unified, raw = '' }: LanguageModelV3FinishReason): StepPart[] {
  if (unified === 'stop' || unified === 'tool-calls') return parts;
  if (unified === 'length' || RAN_OUT.test(raw)) return markCutShort(parts);
  if (unified === 'content-filter') {
    // A refusal that ends normally is the model's own explanation.
    const explanation = /^(stop)?$/.test(raw) ? parts.find(({ type }) => type === 'text')?.text : raw;
    throw new ModelError('model_refused', `The model declined to answer: ${explanation ?? 'it gave no reason'}`);
  }
  if (ENDED_WELL.test(raw)) return parts;
  throw new Error(raw ? `The answer ended with ${raw}.` : 'The stream ended before the answer did.');
}

/** Reads one attempt to its end. It rejects unless the provider said that the answer is over. */
export async function collectParts(
  stream: ReadableStream<LanguageModelV3StreamPart>,
  onProgress: StepRequest['onProgress'],
): Promise<StepPart[]> {
  const draft = new Draft(onProgress);
  const reader = stream.getReader();
  let reason: LanguageModelV3FinishReason = { unified: 'other', raw: undefined };
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      draft.add(next.value);
      if (next.value.type === 'finish') reason = next.value.finishReason;
    }
  } catch (error) {
    // Frees the connection. A stream that has already failed rejects with the same error.
    reader.cancel(error).catch(() => {});
    throw error;
  }
  return conclude(draft.parts, reason);
}
