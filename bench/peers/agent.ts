// The work that every peer does in its steps, with Fermata's own provider, fetch and HTTP client.
import type { LanguageModelV3Message, LanguageModelV3Prompt, LanguageModelV3ToolCall } from '@ai-sdk/provider';
import { z } from 'zod';
import { connectProvider } from '../../server/model/providers';
import { parseJson, send } from '../harness/http';
import { TOKEN_HEADER, TOOL } from '../harness/tool';

export const settings = z
  .object({ PORT: z.coerce.number(), MODEL_URL: z.url(), APP_URL: z.url(), DATABASE_URL: z.string().optional() })
  .parse(process.env);

/** A connection for each of the 32 runs in flight, with room for a listener. Fermata has half as many. */
export const POOL_SIZE = 34;

export const startSchema = z.object({ id: z.string(), text: z.string() });
export const completionSchema = z.object({ status: z.literal('completed'), result: z.json() });
const deferralSchema = z.object({ _sota: z.object({ deferredToolResult: z.object({ operationId: z.string() }) }) });

export type Start = z.infer<typeof startSchema>;
export type Completion = z.infer<typeof completionSchema>;
export type Reply = Extract<LanguageModelV3Message, { role: 'assistant' }>;
export type Call = Pick<LanguageModelV3ToolCall, 'type' | 'toolCallId' | 'toolName'> & { input: unknown };

const { model } = await connectProvider({ id: 'openai-compatible/mock', url: settings.MODEL_URL, concurrency: 1 });
const tools = [
  { type: 'function' as const, name: TOOL.name, description: TOOL.description, inputSchema: TOOL.inputSchema },
];
const system = { role: 'system' as const, content: 'You are a helpful assistant.' };

export function userMessage(text: string): LanguageModelV3Message {
  return { role: 'user', content: [{ type: 'text', text }] };
}

export function resultMessage({ toolCallId, toolName }: Call, { result }: Completion): LanguageModelV3Message {
  const output = { type: 'json' as const, value: result };
  return { role: 'tool', content: [{ type: 'tool-result', toolCallId, toolName, output }] };
}

export function callIn(message: LanguageModelV3Message | undefined): Call | undefined {
  return message?.role === 'assistant' ? message.content.find((part) => part.type === 'tool-call') : undefined;
}

/** `doStream` itself, as in Fermata: `streamText` around it would cost a peer more than the step does. */
export async function askModel(messages: LanguageModelV3Prompt): Promise<Reply> {
  const reader = (await model.doStream({ prompt: [system, ...messages], tools })).stream.getReader();
  const calls: Call[] = [];
  let text = '';
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    const part = next.value;
    if (part.type === 'error') throw new Error('The model failed.', { cause: part.error });
    if (part.type === 'text-delta') text += part.delta;
    if (part.type === 'tool-call') {
      calls.push({
        type: part.type,
        toolCallId: part.toolCallId,
        toolName: part.toolName,
        input: JSON.parse(part.input),
      });
    }
  }
  return { role: 'assistant', content: calls.length > 0 ? calls : [{ type: 'text', text }] };
}

/** Tells the app under which handle to complete the call. Resolves to its operation id. */
export async function callApp({ input }: Call, handle: string): Promise<string> {
  const reply = await send(settings.APP_URL, TOOL.path, JSON.stringify({ body: { input } }), {
    [TOKEN_HEADER]: handle,
  });
  return deferralSchema.parse(parseJson(reply))._sota.deferredToolResult.operationId;
}
