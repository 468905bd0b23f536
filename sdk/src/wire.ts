import * as z from 'zod';

const MAX_ID_LENGTH = 200;
const DAY_SECONDS = 86_400;
export const MAX_WAIT_SECONDS = 90 * DAY_SECONDS;

export const operationIdSchema = z
  .string()
  .trim()
  .min(1, 'must not be blank')
  .refine(
    (id) => id.length <= 2 * MAX_ID_LENGTH && Array.from(id).length <= MAX_ID_LENGTH,
    'must have at most 200 characters',
  )
  .refine((id) => !/[\p{Cc}\p{Cs}]/u.test(id), 'must not hold control characters or lone surrogates')
  .refine((id) => id !== '.' && id !== '..', 'must not be "." or "..", which URLs cannot carry');

/** It travels in the `x-sota-job-id` header, which only carries ASCII unchanged. */
export const jobIdSchema = z
  .string()
  .max(MAX_ID_LENGTH)
  .regex(/^[!-~]([ -~]*[!-~])?$/, 'must be printable ASCII, with no space at either end');

const expiresInSeconds = z.number().positive();

export const deferralSchema = z.object({
  operationId: operationIdSchema,
  data: z.unknown().optional(),
  expiresInSeconds: expiresInSeconds.optional(),
});

export const completionSchema = z.discriminatedUnion('status', [
  z.object({ status: z.literal('completed'), result: z.unknown().optional() }),
  z.object({ status: z.literal('failed'), error: z.unknown().optional() }),
]);

export const progressSchema = z.object({ data: z.unknown().optional(), expiresInSeconds: expiresInSeconds.optional() });

export const jobTokenRequestSchema = z.object({
  jobId: jobIdSchema,
  ttlSeconds: z
    .int()
    .min(1)
    .max(MAX_WAIT_SECONDS)
    .default(7 * DAY_SECONDS),
});

export const operationStatusSchema = z.enum(['pending', 'completed', 'failed', 'cancelled', 'expired']);

export const completionReplySchema = z.object({
  operationId: z.string(),
  status: z.enum(['completed', 'failed']),
  replayed: z.boolean(),
});

export const jobTokenReplySchema = z.object({ token: z.string(), jobId: z.string(), expiresAt: z.iso.datetime() });

/** The reply of the status and progress routes. */
export const operationReplySchema = z.object({
  operationId: z.string(),
  status: operationStatusSchema,
  data: z.unknown().optional(),
  expiresAt: z.iso.datetime(),
});

export const ERROR_STATUS = {
  invalid_request: 400,
  invalid_token: 401,
  token_expired: 401,
  grant_missing: 403,
  token_mismatch: 403,
  app_operation_not_found: 404,
  app_operation_conflict: 409,
  operation_cancelled: 409,
  operation_expired: 409,
  payload_too_large: 413,
  rate_limited: 429,
  unavailable: 503,
} as const;

export type ErrorCode = keyof typeof ERROR_STATUS;

export const errorReplySchema = z.object({
  code: z.string(),
  message: z.string(),
  /** With a 409: how the operation ended. */
  status: operationStatusSchema.optional(),
  /** With a 409: why Core ended it. Any text passes, so that a new reason cannot hide the error from an older SDK. */
  reason: z.string().optional(),
});

export const endedEventSchema = z.object({
  /** The same on every delivery of one event. */
  id: z.string(),
  type: z.literal('app-operation.ended'),
  toolCallId: z.string(),
  operationId: z.string().optional(),
  status: z.enum(['cancelled', 'expired']),
  reason: z.enum([
    'stopped',
    'steered',
    'dismissed',
    'deleted',
    'uninstalled',
    'deadline',
    'tokens_expired',
    'timeout',
    'interrupted',
    'deferral_refused',
  ]),
});

export type Deferral = z.infer<typeof deferralSchema>;
export type Completion = z.infer<typeof completionSchema>;
export type Progress = z.infer<typeof progressSchema>;
export type JobTokenRequest = z.infer<typeof jobTokenRequestSchema>;
export type OperationStatus = z.infer<typeof operationStatusSchema>;
export type CompletionReply = z.infer<typeof completionReplySchema>;
export type JobTokenReply = z.infer<typeof jobTokenReplySchema>;
export type OperationReply = z.infer<typeof operationReplySchema>;
export type EndedEvent = z.infer<typeof endedEventSchema>;
