import type { SharedV3ProviderMetadata } from '@ai-sdk/provider';
import { z } from 'zod';

const providerMetadata = z.custom<SharedV3ProviderMetadata>().optional();

const storedPartsSchema = z.array(
  z.discriminatedUnion('type', [
    z.object({ type: z.enum(['text', 'reasoning']), text: z.string(), providerMetadata }),
    // The rest is in the call's own row. A step that was cut short has none, and no `name`: its calls were never made.
    z.object({ type: z.literal('tool'), toolCallId: z.string(), name: z.string().optional(), providerMetadata }),
  ]),
);

/** One of `messages.parts`. */
export type StoredPart = z.infer<typeof storedPartsSchema>[number];

export function parseParts(text: string): StoredPart[] {
  return storedPartsSchema.parse(JSON.parse(text));
}

export function userParts(text: string): string {
  return JSON.stringify([{ type: 'text', text }] satisfies StoredPart[]);
}

export function userText(parts: string): string {
  return parseParts(parts)
    .map((part) => (part.type === 'text' ? part.text : ''))
    .join('');
}
