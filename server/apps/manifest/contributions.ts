import {
  ENDED_EVENT,
  type JsonSchema,
  type SkillDefinition,
  type StoredSchema,
  type ToolDefinition,
} from '../definition';
import { APP_LIMITS, describeBytes } from '../limits';
import { checkSchema } from '../schemas/check';
import type { Route } from '../types';
import { type Context, refuseRepeats, resolveRoute } from './context';
import { skillFile } from './needed-files';
import { FieldError } from './problems';

const DEFAULT_TIMEOUT_MS = 30_000;

/** Counts schemas and skills against their shared limit. */
export function createBudget(): (text: string) => void {
  let room = APP_LIMITS.definitionBytes;
  return (text) => {
    room -= Buffer.byteLength(text);
    if (room < 0)
      throw new FieldError(`takes the schemas and skills past ${describeBytes(APP_LIMITS.definitionBytes)}`);
  };
}

type Spend = ReturnType<typeof createBudget>;

function readSchema(source: string | JsonSchema, { files }: Context, spend: Spend): StoredSchema {
  const text = JSON.stringify(typeof source === 'string' ? files.object(source, APP_LIMITS.schemaBytes) : source);
  if (Buffer.byteLength(text) > APP_LIMITS.schemaBytes) {
    throw new FieldError(`is larger than ${describeBytes(APP_LIMITS.schemaBytes)}`);
  }
  spend(text);
  const checked = checkSchema(JSON.parse(text) as JsonSchema);
  if (typeof checked !== 'string') return checked;
  throw new FieldError(typeof source === 'string' ? `names ${source}, which ${checked}` : checked);
}

function readInputSchema(source: string | JsonSchema, context: Context, spend: Spend): StoredSchema {
  const stored = readSchema(source, context, spend);
  if (![stored.schema.type ?? 'object'].flat().includes('object')) {
    throw new FieldError('must have "type": "object" at its top, because a tool’s arguments are an object');
  }
  return stored;
}

export function resolveTools(context: Context, spend: Spend): ToolDefinition[] {
  const { manifest, findings } = context;
  refuseRepeats(manifest.contributes.tools, ['contributes', 'tools'], 'name', findings);
  return manifest.contributes.tools.flatMap((tool, index) => {
    const { name, description, inputSchema, outputSchema, timeoutMs = DEFAULT_TIMEOUT_MS } = tool;
    const path = ['contributes', 'tools', index];
    const input = findings.attempt([...path, 'inputSchema'], () => readInputSchema(inputSchema, context, spend));
    const output = findings.attempt([...path, 'outputSchema'], () =>
      outputSchema === undefined ? undefined : readSchema(outputSchema, context, spend),
    );
    if (!input) return [];
    const route = resolveRoute(tool.route, context);
    return { name, description, route, input, output, timeoutMs, failureMode: tool.failure_mode ?? 'skip' };
  });
}

export function resolveSkills({ manifest, files, findings }: Context, spend: Spend): SkillDefinition[] {
  refuseRepeats(manifest.contributes.skills, ['contributes', 'skills'], 'name', findings);
  return manifest.contributes.skills.flatMap((skill, index) => {
    const path = ['contributes', 'skills', index];
    const file = skillFile(skill);
    if (!skill.content === !skill.route) findings.refuse(path, 'must have either content or route');
    else if (skill.route)
      findings.warn(path, `is ignored: Fermata does not fetch the skill "${skill.name ?? skill.route}" from a route`);
    else if (!file) findings.warn(path, `is ignored: Fermata does not act on appendsTo "${skill.appendsTo}"`);
    if (!file) return [];
    const text = findings.attempt([...path, 'content'], () => {
      const content = files.text(file, APP_LIMITS.skillBytes).replaceAll(/\r\n?/g, '\n').trim().toWellFormed();
      spend(content);
      return content;
    });
    if (text === '') findings.warn(path, `is ignored: ${file} is empty`);
    return text ? { name: skill.name ?? file, description: skill.description, text } : [];
  });
}

export function resolveNoticeRoute(context: Context): Route | undefined {
  const { manifest, findings } = context;
  let noticeRoute: Route | undefined;
  for (const [index, { eventType, route }] of manifest.contributes.events.entries()) {
    const path = ['contributes', 'events', index];
    if (eventType !== ENDED_EVENT) findings.warn(path, `is ignored: Fermata never sends the event "${eventType}"`);
    else if (noticeRoute) findings.refuse([...path, 'eventType'], `repeats "${eventType}": it goes to one route`);
    else if (!route) findings.refuse([...path, 'route'], 'is required');
    else noticeRoute = resolveRoute(route, context);
  }
  return noticeRoute;
}
