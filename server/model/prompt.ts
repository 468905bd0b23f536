import type { LanguageModelV3Message, LanguageModelV3Prompt, LanguageModelV3ToolResultPart } from '@ai-sdk/provider';
import { isJsonObject } from '../json/exact';
import { parseUntrusted } from '../json/untrusted';
import type { Provider } from './providers/types';
import type { ProsePart, SettledCall, Turn } from './types';

/**
 * How history is written, most faithful first. The next style is tried when a provider refuses one.
 * - `signed`: with the provider's own reasoning and signatures.
 * - `plain`: without them, and with a reply between results and a user message, as Mistral's models need.
 * - `prose`: with calls and results as text, for a server that takes no call without a signature or without its tool.
 */
export const STYLES = ['signed', 'plain', 'prose'] as const;
export type Style = (typeof STYLES)[number];

type AssistantContent = Extract<LanguageModelV3Message, { role: 'assistant' }>['content'];

const isBlank = (text: string): boolean => !/\S/.test(text);

// The SDK's parser refuses `__proto__` and `constructor.prototype` keys, however they are escaped.
const MAY_UPSET_SDK = /proto|\\u00[5-7]/;

function argumentsOf({ input }: SettledCall, provider: Provider): unknown {
  const parsed = parseUntrusted(input);
  if (!parsed.ok || !isJsonObject(parsed.value)) return isBlank(input) ? {} : { unparsedArguments: input };
  return provider.argumentsAs === 'text' && !MAY_UPSET_SDK.test(input) ? input : parsed.value;
}

function outputOf({ output, isError }: SettledCall, provider: Provider): LanguageModelV3ToolResultPart['output'] {
  if (!isError) return { type: 'text', value: output };
  return provider.errorsAsKey
    ? { type: 'error-json', value: { error: output } }
    : { type: 'error-text', value: output };
}

/** Builds messages that begin and end with the user or with results, and never repeat a role. */
class Transcript {
  readonly messages: LanguageModelV3Prompt = [];
  private calls = 0;

  constructor(
    private readonly provider: Provider,
    private readonly style: Style,
  ) {}

  addUser(text: string): void {
    if (isBlank(text)) return;
    const last = this.messages.at(-1);
    if (last?.role === 'user' && last.content[0]?.type === 'text') {
      last.content[0].text += `\n\n${text}`;
      return;
    }
    if (last?.role === 'tool' && this.style !== 'signed') {
      this.messages.push({ role: 'assistant', content: [{ type: 'text', text: '[Interrupted by the user.]' }] });
    }
    this.messages.push({ role: 'user', content: [{ type: 'text', text }] });
  }

  addStep(parts: (ProsePart | SettledCall)[]): void {
    const content: AssistantContent = [];
    const results: LanguageModelV3ToolResultPart[] = [];
    const reports: string[] = [];
    for (const part of parts) {
      const providerOptions = this.style === 'signed' ? this.provider.ownMetadata(part.providerMetadata) : undefined;
      if (part.type !== 'tool') {
        const keep = part.type === 'text' ? !isBlank(part.text) : providerOptions !== undefined;
        if (keep) content.push({ type: part.type, text: part.text, providerOptions });
      } else if (this.style === 'prose') {
        const verb = part.isError ? 'failed' : 'returned';
        reports.push(`[Your call of ${part.name} with ${part.input} ${verb}:]\n${part.output}`);
      } else {
        // Exactly nine letters and digits, the only ids that Mistral's models take.
        const toolCallId = `call${(this.calls++).toString(36).padStart(5, '0')}`;
        // A model can invent a name that its own API refuses to read back.
        const toolName = part.name.replace(/[^\w-]/g, '_').slice(0, 64) || 'unnamed';
        const input = argumentsOf(part, this.provider);
        content.push({ type: 'tool-call', toolCallId, toolName, input, providerOptions });
        results.push({ type: 'tool-result', toolCallId, toolName, output: outputOf(part, this.provider) });
      }
    }
    if (content.some(({ type }) => type !== 'reasoning')) {
      this.handOverToModel();
      const signed = this.style === 'signed' ? parts[0]?.providerMetadata?.message : undefined;
      this.messages.push({ role: 'assistant', content, providerOptions: signed && { openaiCompatible: signed } });
    }
    if (results.length > 0) this.messages.push({ role: 'tool', content: results });
    for (const report of reports) this.addUser(report);
  }

  handOverToModel(): void {
    const role = this.messages.at(-1)?.role;
    if (role === 'assistant') this.addUser('[Continue.]');
    else if (role !== 'user' && role !== 'tool') this.addUser('[Earlier messages are not shown.]');
  }
}

export function toPrompt(system: string, turns: Turn[], provider: Provider, style: Style): LanguageModelV3Prompt {
  const transcript = new Transcript(provider, style);
  if (!isBlank(system)) transcript.messages.push({ role: 'system', content: system });
  for (const turn of turns) {
    if (turn.role === 'user') transcript.addUser(turn.text);
    else transcript.addStep(turn.parts);
  }
  transcript.handOverToModel();
  return transcript.messages;
}
