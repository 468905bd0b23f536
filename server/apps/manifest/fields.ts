import { z } from 'zod';
import { isJsonObject } from '../../json/exact';
import type { JsonSchema } from '../definition';
import { APP_LIMITS } from '../limits';
import { normalisePath } from './paths';

const MAX_TIMEOUT_MS = 300_000;
const ROUTE = /^(GET|POST|PUT|PATCH|DELETE) +(\/[^\s#\\\p{C}]*)$/iu;

/** YAML reads a key with nothing after it as null. */
const optional = <Type extends z.ZodType>(type: Type): z.ZodType<z.output<Type> | undefined> =>
  type.nullish().transform((value) => value ?? undefined);

const list = <Type extends z.ZodType>(item: Type): z.ZodType<z.output<Type>[]> =>
  z
    .array(z.unknown())
    .max(APP_LIMITS.entries, `must have at most ${APP_LIMITS.entries} entries`)
    .pipe(z.array(item as z.ZodType<z.output<Type>>))
    .nullish()
    .transform((items) => items ?? []);

const text = (max: number): z.ZodString =>
  z
    .string()
    .trim()
    .min(1, { error: 'must not be blank', abort: true })
    .max(max, { error: `must have at most ${max} characters`, abort: true })
    .refine((value) => value.isWellFormed() && !value.includes('\0'), 'must not hold NUL or a lone surrogate');

const line = (max: number): z.ZodString => text(max).regex(/^\P{Cc}*$/u, 'must be one line');

const filePath = line(512)
  .transform(normalisePath)
  .refine((path) => !/^(\.\.(\/|$)|\/|[a-z][a-z\d+.-]*:)/i.test(path), 'must be a path inside the app’s folder');

const route = text(2048)
  .regex(ROUTE, 'must be a method and a path, such as "POST /tools/search"')
  .refine((value) => !/\/(\.|%2e){1,2}(\/|\?|$)/i.test(value), 'must not have "." or ".." in its path');

const schemaSource = z.union([filePath, z.custom<JsonSchema>(isJsonObject)], {
  error: ({ input }) =>
    input === undefined ? 'is required' : 'must be a path inside the app’s folder, or a JSON Schema written inline',
});

const httpUrl = line(2048)
  .refine((url) => /^https?:\/\//i.test(url) && URL.canParse(url), {
    error: 'must be an http:// or https:// URL',
    abort: true,
  })
  .refine((url) => !new URL(url).username && !new URL(url).password, 'must not hold a user name or password');

export const baseUrl = httpUrl.refine((url) => !/[?#]/.test(url), 'must not have a query or a fragment');

const timeoutError = `must be a whole number of milliseconds from 1 to ${MAX_TIMEOUT_MS}, with no quotes or unit`;

const tool = z.object({
  name: line(128),
  description: text(16_384),
  route,
  inputSchema: schemaSource,
  outputSchema: optional(schemaSource),
  timeoutMs: optional(z.int(timeoutError).min(1, timeoutError).max(MAX_TIMEOUT_MS, timeoutError)),
  failure_mode: optional(z.enum(['skip', 'abort'], 'must be skip or abort')),
});

const skill = z.object({
  name: optional(line(128)),
  description: optional(text(4096)),
  appendsTo: optional(line(128)),
  content: optional(filePath),
  route: optional(route),
});

const hostedSurface = z.object({
  id: optional(line(128)),
  kind: optional(z.literal('nativeModule')),
  surface: z.enum(['tool-view', 'composer-panel']),
  slot: optional(line(128)),
  label: optional(line(200)),
  toolNames: list(line(128)),
  renderBeforeOutput: optional(z.boolean()),
  module: optional(z.object({ entry: filePath, export: optional(line(128)), styles: optional(filePath) })),
});

/** Another host's surface. Its other fields mean what that host says, so they are not checked. */
const otherSurface = z.looseObject({
  id: optional(line(128)),
  kind: optional(line(128)),
  surface: optional(line(128)),
});
const hostedKind = hostedSurface.pick({ kind: true, surface: true });

export const isHosted = (entry: unknown): entry is ManifestSurface => hostedKind.safeParse(entry).success;

const schemaFor = (entry: unknown): typeof hostedSurface | typeof otherSurface =>
  isHosted(entry) ? hostedSurface : otherSurface;

// A union of the two could not say which field is wrong.
const surface = z
  .unknown()
  .superRefine((entry, context) => {
    const { error } = schemaFor(entry).safeParse(entry, { error: describeIssue });
    for (const { path, message } of error?.issues ?? []) context.addIssue({ code: 'custom', path, message });
  })
  .transform((entry) => schemaFor(entry).parse(entry));

const addresses = {
  service: optional(z.object({ baseUrl: optional(baseUrl) })),
  health: optional(z.object({ url: optional(httpUrl) })),
};

const overlay = optional(z.object(addresses));

/** The fields that Fermata acts on. Parsing drops any other, which is how the warnings find them. */
export const manifestSchema = z.object({
  manifestSchemaVersion: optional(z.int('must be a whole number, such as 3')),
  appId: text(128).regex(
    /^[a-z\d][\w.-]*$/i,
    'must be ASCII letters, digits, ".", "_" and "-", starting with a letter or digit',
  ),
  version: line(64),
  displayName: optional(line(200)),
  description: optional(text(4096)),
  coreToolGrants: list(z.object({ tool: line(128), scope: line(128) })),
  contributes: z.object({
    tools: list(tool),
    skills: list(skill),
    events: list(z.object({ eventType: line(128), route: optional(route) })),
    ui: list(surface),
  }),
  ...addresses,
  environments: optional(
    z.object({
      local: overlay,
      development: overlay,
      stg: overlay,
      staging: overlay,
      prod: overlay,
      production: overlay,
    }),
  ),
  locales: optional(
    z.object({
      default: optional(line(35)),
      files: optional(z.record(z.string().regex(/^[a-z]{2,8}([_-][a-z\d]{1,8}){0,4}$/i), filePath)),
    }),
  ),
});

export type Manifest = z.output<typeof manifestSchema>;
export type ManifestSkill = z.output<typeof skill>;
export type ManifestSurface = z.output<typeof hostedSurface>;

const KINDS: Record<string, string> = {
  string: 'text (put a number or true/false in quotes)',
  boolean: 'true or false',
  array: 'a list',
  object: 'a mapping of fields',
  record: 'a mapping of fields',
};

/** Words the issues that have no message of their own above. */
export function describeIssue(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === 'invalid_key') return 'must be named by a language tag, such as en or pt-BR';
  if (issue.code !== 'invalid_type') return undefined;
  if (issue.input === undefined) return 'is required';
  return issue.input === null ? 'is empty' : `must be ${KINDS[issue.expected] ?? issue.expected}`;
}
