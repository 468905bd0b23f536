import { resolve } from 'node:path';
import { z } from 'zod';

/** A wrong setting. Start-up prints its message as one line, and stops. */
export class SettingError extends Error {}

const MODEL_PATTERN = /^(demo|(openai|anthropic|google|openai-compatible)\/\S+)$/;

function wholeNumber(min: number, max: number): z.ZodType<number, string> {
  const error = `must be a whole number from ${min} to ${max}`;
  return z.string().regex(/^\d+$/, error).transform(Number).pipe(z.number().min(min, error).max(max, error));
}

const httpUrl = z.url({ protocol: /^https?$/, error: 'must be an http:// or https:// URL', abort: true });
const HOST_ERROR = 'must be an IP address or a host name';
// A mistyped address, such as 127.0.0.300, has the form of a name but makes no URL.
const hostName = z.hostname(HOST_ERROR).refine((name) => URL.canParse(`http://${name}`), HOST_ERROR);
const secret = z.string().min(32, 'must have at least 32 characters');
const flag = z.enum(['0', '1'], 'must be 0 or 1').transform((value) => value === '1');

const settingsSchema = z.object({
  PORT: wholeNumber(1, 65_535).default(3000),
  HOST: z.union([z.ipv4(), z.ipv6(), hostName], HOST_ERROR).default('127.0.0.1'),
  FERMATA_URL: httpUrl
    .refine((url) => new URL(url).href === `${new URL(url).origin}/`, 'must be an origin, with no path')
    .optional(),
  FERMATA_DATA_DIR: z.string().default('.fermata'),
  DATABASE_URL: z.url({ protocol: /^postgres(ql)?$/, error: 'must be a postgresql:// URL' }).optional(),
  FERMATA_SECRET: secret.optional(),
  FERMATA_ADMIN_KEY: secret.regex(/^[!-~]+$/, 'must be printable ASCII, with no spaces').optional(),
  FERMATA_MODEL: z
    .string()
    .regex(MODEL_PATTERN, 'must be demo, or openai/, anthropic/, google/ or openai-compatible/ and a model name')
    .default('demo'),
  FERMATA_MODEL_URL: httpUrl.optional(),
  FERMATA_MODEL_KEY: z.string().optional(),
  FERMATA_MODEL_CONTEXT: wholeNumber(1024, 100_000_000).optional(),
  FERMATA_MODEL_SILENCE_SECONDS: wholeNumber(1, 1800).optional(),
  FERMATA_MODEL_CONCURRENCY: wholeNumber(1, 10_000).default(64),
  FERMATA_EXAMPLES: flag.optional(),
  FERMATA_DELEGATION_SECONDS: wholeNumber(1, 60).default(60),
  FERMATA_PROXIES: wholeNumber(0, 10).default(0),
  FERMATA_LOG_LEVEL: z.enum(['debug', 'info', 'warn', 'error'], 'must be debug, info, warn or error').default('info'),
});

export type ModelConfig = {
  id: string;
  url?: string;
  key?: string;
  contextTokens?: number;
  silenceSeconds?: number;
  concurrency: number;
};

export type Config = {
  host: string;
  port: number;
  /** The public origin, with no trailing slash. */
  url: string;
  dataDir: string;
  /** Absent for the embedded database. */
  databaseUrl?: string;
  /** Absent when it is to be generated and kept in `dataDir`. */
  secret?: string;
  adminKey?: string;
  model: ModelConfig;
  examples: boolean;
  delegationSeconds: number;
  /** How many reverse proxies stand in front, each adding to `X-Forwarded-For`. */
  proxies: number;
  logLevel: 'debug' | 'info' | 'warn' | 'error';
};

/** Where a node is reached from its own machine, whatever its public origin. */
export function localUrl(host: string, port: number): string {
  if (host === '0.0.0.0' || host === '::') return `http://127.0.0.1:${port}`;
  return `http://${host.includes(':') ? `[${host}]` : host}:${port}`;
}

export function readConfig(variables: Record<string, string | undefined>): Config {
  // An env file leaves `NAME=` for "not set", and one saved on Windows leaves a carriage return.
  const given = Object.keys(settingsSchema.shape).map((name) => [name, variables[name]?.trim() || undefined]);
  const parsed = settingsSchema.safeParse(Object.fromEntries(given));
  if (!parsed.success) {
    throw new SettingError(parsed.error.issues.map(({ path, message }) => `${String(path[0])} ${message}.`).join(' '));
  }
  const settings = parsed.data;
  if (settings.DATABASE_URL && !settings.FERMATA_SECRET) {
    throw new SettingError('FERMATA_SECRET is required with DATABASE_URL, and must be the same on every node.');
  }
  return {
    host: settings.HOST,
    port: settings.PORT,
    url: new URL(settings.FERMATA_URL ?? localUrl(settings.HOST, settings.PORT)).origin,
    dataDir: resolve(settings.FERMATA_DATA_DIR),
    databaseUrl: settings.DATABASE_URL,
    secret: settings.FERMATA_SECRET,
    adminKey: settings.FERMATA_ADMIN_KEY,
    model: {
      id: settings.FERMATA_MODEL,
      url: settings.FERMATA_MODEL_URL,
      key: settings.FERMATA_MODEL_KEY,
      contextTokens: settings.FERMATA_MODEL_CONTEXT,
      silenceSeconds: settings.FERMATA_MODEL_SILENCE_SECONDS,
      concurrency: settings.FERMATA_MODEL_CONCURRENCY,
    },
    examples: settings.FERMATA_EXAMPLES ?? !settings.DATABASE_URL,
    delegationSeconds: settings.FERMATA_DELEGATION_SECONDS,
    proxies: settings.FERMATA_PROXIES,
    logLevel: settings.FERMATA_LOG_LEVEL,
  };
}
