import { z } from 'zod';
import { ModelError } from './types';

export type Failure = {
  /** `shrink` and `restyle` change the request; `wait` and `stall` send it again as it was. */
  remedy: 'wait' | 'stall' | 'shrink' | 'restyle' | 'none';
  code: string;
  message: string;
  retryAfterMs?: number;
};

const TOO_LONG = new RegExp(
  [
    'context.(length|window|size|limit)',
    '(prompt|input) is too long',
    'maximum prompt length',
    'input token count',
    'token limit',
    'request.too.large',
    'reduce the length',
    'string.too.long',
    'payload size exceeds',
  ].join('|'),
  'i',
);
const HISTORY_REFUSED =
  /signature|thinking|reasoning|encrypted|different conversation|unexpected role|roles must alternate|toolConfig|without `tools=`/i;
const TOO_MANY_TOOLS = /'tools': array too long|at most \d+ function declarations/i;
const OUT_OF_QUOTA = /insufficient_quota|credit balance is too low|PerDay/;
const SILENCE_CODES = new Set<unknown>(['UND_ERR_HEADERS_TIMEOUT', 'UND_ERR_BODY_TIMEOUT']);

/** Anthropic's errors inside a stream carry a type and no status. */
const STATUS_OF_TYPE = new Map<unknown, number>([
  ['invalid_request_error', 400],
  ['authentication_error', 401],
  ['billing_error', 402],
  ['permission_error', 403],
  ['not_found_error', 404],
  ['request_too_large', 413],
  ['rate_limit_error', 429],
]);

const optional = <Type extends z.ZodType>(type: Type): z.ZodCatch<z.ZodOptional<Type>> =>
  type.optional().catch(undefined);

/** Fits the SDK's errors, undici's, and the bare objects that providers send inside a stream. */
const errorSchema = z.object({
  name: optional(z.string()),
  message: optional(z.string()),
  type: optional(z.string()),
  code: optional(z.union([z.string(), z.number()])),
  statusCode: optional(z.number()),
  responseBody: optional(z.string()),
  responseHeaders: optional(z.record(z.string(), z.coerce.string())),
  /** The event that the SDK could not read, which is usually an error in a shape of the server's own. */
  value: z.unknown().optional(),
  cause: z.unknown().optional(),
});
type ProviderError = z.infer<typeof errorSchema>;

const readError = (error: unknown): ProviderError => errorSchema.safeParse(error).data ?? { message: String(error) };

/** The SDK wraps what breaks while it reads a reply. */
function unwrap(error: unknown): unknown {
  const { name, cause } = readError(error);
  return name === 'AI_APICallError' && cause ? unwrap(cause) : error;
}

function retryAfterMs({ responseHeaders: headers = {}, responseBody = '' }: ProviderError): number | undefined {
  const header = headers['retry-after'] ?? '';
  const candidates = [
    parseFloat(headers['retry-after-ms'] ?? ''),
    /^[\d.]+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now(),
    // Gemini says it in the body.
    Number(/"retryDelay":\s*"([\d.]+)s"/.exec(responseBody)?.[1]) * 1000,
  ];
  return candidates.find((ms) => ms >= 0);
}

/** The SDK reads only its provider's usual error body, and otherwise gives just the status text. */
function causeOf({ message, responseBody, value, code }: ProviderError): string {
  if (value !== undefined) return `an event that could not be read: ${JSON.stringify(value)}`;
  if (!responseBody?.trim() || responseBody.trimStart().startsWith('<'))
    return message || String(code ?? 'no cause given');
  return message && responseBody.includes(JSON.stringify(message).slice(0, 12)) ? message : responseBody;
}

function judge(status: number | undefined, evidence: string): Pick<Failure, 'remedy' | 'code'> {
  if (status === 402 || OUT_OF_QUOTA.test(evidence)) return { remedy: 'none', code: 'model_quota_exhausted' };
  if (status === 401 || status === 403) return { remedy: 'none', code: 'model_unauthorized' };
  if (TOO_MANY_TOOLS.test(evidence)) return { remedy: 'none', code: 'model_too_many_tools' };
  // A request larger than a whole minute's allowance of tokens gets a 429 that no wait cures.
  if (status === 413 || (status === 429 ? /request too large/i : TOO_LONG).test(evidence)) {
    return { remedy: 'shrink', code: 'model_context_exceeded' };
  }
  if (status === 429) return { remedy: 'wait', code: 'model_rate_limited' };
  if (!status || status === 408 || status === 409 || status >= 500)
    return { remedy: 'wait', code: 'model_unavailable' };
  const aboutHistory = (status === 400 || status === 422) && HISTORY_REFUSED.test(evidence);
  return { remedy: aboutHistory ? 'restyle' : 'none', code: 'model_rejected' };
}

function describe(thrown: unknown): Failure {
  if (thrown instanceof ModelError) return { remedy: 'none', code: thrown.code, message: thrown.message };
  const error = readError(thrown);
  if (SILENCE_CODES.has(error.code)) {
    return { remedy: 'stall', code: 'model_timeout', message: 'The model provider went silent.' };
  }
  const reported = error.statusCode ?? (Number(error.code) || STATUS_OF_TYPE.get(error.type));
  const status = reported && reported >= 300 && reported < 600 ? reported : undefined;
  const cause = causeOf(error);
  return {
    ...judge(status, [cause, error.code, error.type, error.responseBody?.slice(0, 10_000)].join(' ')),
    message: status ? `The model provider answered ${status}: ${cause}` : `The model request failed: ${cause}`,
    retryAfterMs: retryAfterMs(error),
  };
}

/** Says what an attempt's error calls for, in one short line that is safe to store, log and show. */
export function toFailure(thrown: unknown, apiKey: string | undefined): Failure {
  const failure = describe(unwrap(thrown));
  const message = (apiKey ? failure.message.replaceAll(apiKey, '[key]') : failure.message)
    .slice(0, 600)
    // OpenAI quotes both ends of a wrong key around a row of stars.
    .replace(/[\w-]*\*{4,}[\w-]*/g, '[key]')
    .replace(/[\s\p{Cc}\p{Cs}]+/gu, ' ');
  return { ...failure, message: message.trim() };
}
