import { createOpenAICompatible, type MetadataExtractor } from '@ai-sdk/openai-compatible';
import type { JSONObject, SharedV3ProviderMetadata, SharedV3ProviderOptions } from '@ai-sdk/provider';
import { z } from 'zod';
import { isJsonObject } from '../../json/exact';
import type { Connection, Provider } from './types';

const detailsSchema = z.array(z.record(z.string(), z.json()));

function deltaOf(chunk: unknown): Record<string, unknown> | undefined {
  const choice: unknown = isJsonObject(chunk) && Array.isArray(chunk.choices) ? chunk.choices[0] : undefined;
  return isJsonObject(choice) && isJsonObject(choice.delta) ? choice.delta : undefined;
}

/** A block's text streams in pieces, and its signature comes with the last of them. */
function addDetail(details: JSONObject[], piece: JSONObject): void {
  const last = details.at(-1);
  const field = piece.type === 'reasoning.summary' ? 'summary' : 'text';
  if (!last || last.type !== piece.type || last.index !== piece.index || last.signature || 'data' in piece) {
    details.push(piece);
  } else {
    Object.assign(last, piece, {
      [field]: [last[field], piece[field]].filter((text) => typeof text === 'string').join(''),
    });
  }
}

/** OpenRouter carries its models' signed reasoning in `reasoning_details`, which the SDK does not read. */
const reasoningDetails: MetadataExtractor = {
  extractMetadata: () => Promise.resolve(undefined),
  createStreamExtractor() {
    const details: JSONObject[] = [];
    return {
      processChunk(chunk) {
        const pieces = deltaOf(chunk)?.reasoning_details;
        if (pieces) detailsSchema.safeParse(pieces).data?.forEach((piece) => addDetail(details, piece));
      },
      buildMetadata: () => (details.length > 0 ? { message: { reasoning_details: details } } : undefined),
    };
  },
};

/** The SDK files a Gemini signature under our name and reads it under Google's. Other reasoning here is unsigned. */
function ownMetadata(metadata: SharedV3ProviderMetadata | undefined): SharedV3ProviderOptions | undefined {
  if (metadata?.compatible) return { google: metadata.compatible };
  return !metadata || metadata.message ? {} : undefined;
}

export function connect({ modelName, baseURL, ...settings }: Connection): Provider {
  const { origin, pathname, search, searchParams } = new URL(baseURL);
  const model = createOpenAICompatible({
    ...settings,
    name: 'compatible',
    baseURL: origin + pathname.replace(/\/chat\/completions\/?$/, ''),
    queryParams: search ? Object.fromEntries(searchParams) : undefined,
    metadataExtractor: reasoningDetails,
  })(modelName);
  return { model, stream: (call) => model.doStream(call), ownMetadata, argumentsAs: 'text' };
}
