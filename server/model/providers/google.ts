import { createGoogleGenerativeAI } from '@ai-sdk/google';
import type { LanguageModelV3, LanguageModelV3FunctionTool } from '@ai-sdk/provider';
import { EventSourceParserStream, type EventSourceMessage } from 'eventsource-parser/stream';
import { isJsonObject, parseExact } from '../../json/exact';
import type { ModelFetch } from '../fetch';
import type { Connection, Provider } from './types';

function quoteArguments(this: unknown, key: string, value: unknown): unknown {
  return key === 'functionCall' && isJsonObject(value) && isJsonObject(value.args)
    ? { ...value, args: JSON.stringify(value.args) }
    : value;
}

/**
 * Gemini sends arguments as an object, which the SDK's parser would round or, for a key such as `__proto__`, refuse.
 * The SDK hands a string on untouched, so they are made one first.
 */
function withQuotedArguments(response: Response): Response {
  const reader = response.body?.getReader();
  if (!response.ok || !reader) return response;
  const body = new ReadableStream<BufferSource>({
    async pull(controller) {
      const { done, value } = await reader.read();
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel: (reason) => reader.cancel(reason),
  })
    .pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream())
    .pipeThrough(
      new TransformStream<EventSourceMessage, Uint8Array>({
        transform({ data }, controller) {
          const event = data.includes('"functionCall"') ? JSON.stringify(parseExact(data), quoteArguments) : data;
          controller.enqueue(Buffer.from(`data: ${event.replaceAll('\n', ' ')}\n\n`));
        },
      }),
    );
  return new Response(body);
}

/** The SDK would convert each schema to Google's OpenAPI subset, which drops constraints and fails on most `$ref`s. */
function withTools(body: string, tools: LanguageModelV3FunctionTool[]): string {
  if (tools.length === 0) return body;
  const functionDeclarations = tools.map(({ name, description, inputSchema }) => ({
    name,
    description,
    parametersJsonSchema: inputSchema,
  }));
  return `${body.slice(0, -1)},"tools":${JSON.stringify([{ functionDeclarations }])}}`;
}

export function connect({ modelName, ...settings }: Connection): Provider {
  function modelWith(tools: LanguageModelV3FunctionTool[]): LanguageModelV3 {
    const fetch: ModelFetch = async (url, init) =>
      withQuotedArguments(await settings.fetch(url, { ...init, body: withTools(init?.body as string, tools) }));
    return createGoogleGenerativeAI({ ...settings, fetch })(modelName);
  }
  return {
    model: modelWith([]),
    stream: ({ tools, ...call }) => modelWith(tools).doStream(call),
    ownMetadata: (metadata) => metadata?.google && metadata,
    argumentsAs: 'object',
    errorsAsKey: true,
  };
}
