import { z } from 'zod';
import type { PendingToolResult, ToolState } from '@/server/conversations/types';

// What crosses between the page and a frame. The frame's runtime imports only the types.

export type Theme = { colorScheme: 'light' | 'dark'; fontFamily: string; variables: Record<string, string> };

export type ToolResult = {
  state: ToolState;
  toolCallId: string;
  toolName: string;
  input: unknown;
  result?: unknown;
  output?: unknown;
  errorText?: string;
  operationId?: string;
  data?: unknown;
};

/** What changes while a frame lives. A tool view has `toolResult`; a panel has `pendingToolResults` and `draft`. */
export type FrameState = {
  theme: Theme;
  locale: string;
  toolResult?: ToolResult;
  pendingToolResults?: PendingToolResult[];
  draft?: string;
};

export type ModuleRef = { entry: string; export: string; styles?: string };

export type AppLocales = { default?: string; messages: Record<string, unknown> };

/** The page's first message. It carries the port that all others use. */
export type FrameSetup = {
  module: ModuleRef;
  files: Record<string, string>;
  locales: AppLocales;
  context: { appId: string; organizationId: string; workspaceId: string };
  /** Taller content scrolls inside the frame. */
  maxHeight: number;
  state: FrameState;
};

export type FetchReply = { status: number; statusText: string; headers: [string, string][]; body: ArrayBuffer };

export type PageMessage =
  | { type: 'update'; patch: Partial<FrameState> }
  | { type: 'fetched'; id: number; reply: FetchReply }
  | { type: 'fetch-failed'; id: number; message: string };

const fetchRequestSchema = z.object({
  path: z.string(),
  method: z.string(),
  headers: z.array(z.tuple([z.string(), z.string()])),
  body: z.instanceof(ArrayBuffer).nullable(),
});

const draftEditSchema = z.object({ mode: z.enum(['replace', 'append', 'insert-at-cursor']), text: z.string() });

/** An app's code shares the frame with the runtime, so nothing that comes out of it is trusted. */
export const frameMessageSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('rendered'), height: z.number().min(0) }),
  z.object({ type: z.literal('updated') }),
  z.object({ type: z.literal('failed'), cause: z.string() }),
  z.object({ type: z.literal('fetch'), id: z.int(), request: fetchRequestSchema }),
  z.object({ type: z.literal('abort'), id: z.int() }),
  z.object({ type: z.literal('open'), url: z.string() }),
  z.object({ type: z.literal('edit'), edit: draftEditSchema }),
  z.object({ type: z.literal('focus') }),
]);

export type FetchRequest = z.infer<typeof fetchRequestSchema>;
export type DraftEdit = z.infer<typeof draftEditSchema>;
export type FrameMessage = z.infer<typeof frameMessageSchema>;
