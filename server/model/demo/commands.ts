import { isJsonObject } from '../../json/exact';
import { parseUntrusted } from '../../json/untrusted';
import type { OfferedTool, RequestedCall } from '../types';
import { code, codeBlock, plain } from './markdown';
import type { Phrases } from './phrases';

type Tools = readonly OfferedTool[];

const COMMAND = /^[ \t]*\/call(?=\s|$)/m;
const TOOLS_LISTED = 12;
const SAMPLES: Record<string, unknown> = { number: 1, integer: 1, boolean: true, array: [], object: {} };

const fullName = ({ appId, toolName }: OfferedTool): string => `${appId}/${toolName}`;

function shortestName(tool: OfferedTool, tools: Tools): string {
  return tools.some((other) => other !== tool && other.toolName === tool.toolName) ? fullName(tool) : tool.toolName;
}

function sampleArguments({ inputSchema: { properties = {}, required = [] } }: OfferedTool): string {
  const sample = required.map((name) => {
    const schema = properties[name];
    if (typeof schema !== 'object') return [name, '…'];
    return [name, schema.default ?? schema.enum?.[0] ?? schema.const ?? SAMPLES[String(schema.type)] ?? '…'];
  });
  return JSON.stringify(Object.fromEntries(sample));
}

export function callHelp(tools: Tools, phrases: Phrases, example: OfferedTool | undefined = tools[0]): string[] {
  if (!example) return [phrases.howToCall, codeBlock('text', '/call <tool> <json>'), phrases.noTools];
  const list = tools.slice(0, TOOLS_LISTED).map((tool) => code(shortestName(tool, tools)));
  if (tools.length > TOOLS_LISTED) list.push(phrases.moreTools(tools.length - TOOLS_LISTED));
  return [
    phrases.howToCall,
    codeBlock('text', `/call ${shortestName(example, tools)} ${sampleArguments(example)}`),
    `${phrases.installedTools} ${list.join(', ')}`,
  ];
}

type Mistake = { type: 'mistake'; text: string; tool?: OfferedTool };

function readCommand(command: string, tools: Tools, phrases: Phrases): RequestedCall | Mistake {
  const name = /^[^\s{]*/.exec(command)?.[0] ?? '';
  if (!name) return { type: 'mistake', text: phrases.noToolName };
  const matches = tools.filter((tool) => tool.toolName === name || fullName(tool) === name);
  const [tool] = matches;
  if (!tool) return { type: 'mistake', text: phrases.unknownTool(code(name)) };
  if (matches.length > 1) {
    const choices = matches.map((match) => code(fullName(match))).join(', ');
    return { type: 'mistake', text: phrases.ambiguousTool(code(name), choices), tool };
  }
  const text = command.slice(name.length).trim() || '{}';
  const parsed = parseUntrusted(text);
  if (parsed.ok && isJsonObject(parsed.value)) return { type: 'tool', name: tool.name, text };
  return {
    type: 'mistake',
    text: phrases.badArguments(code(name), parsed.ok ? code(text) : plain(`it ${parsed.problem}.`)),
    tool,
  };
}

/**
 * Reads a message's `/call <tool> <json>` lines; the JSON may run on over further lines.
 * After any mistake it calls nothing, so that sending the corrected message repeats no action.
 */
export function readCommands(
  message: string,
  tools: Tools,
  phrases: Phrases,
): { paragraphs: string[]; calls: RequestedCall[] } | undefined {
  const commands = message
    .split(COMMAND)
    .slice(1)
    .map((command) => readCommand(command.trim(), tools, phrases));
  if (commands.length === 0) return undefined;
  const mistakes = commands.filter((command) => command.type === 'mistake');
  if (mistakes.length === 0) return { paragraphs: [], calls: commands.filter((command) => command.type === 'tool') };
  const complaints = new Set(mistakes.slice(0, 10).map(({ text }) => text));
  return {
    paragraphs: [phrases.nothingCalled, ...complaints, ...callHelp(tools, phrases, mistakes[0]?.tool)],
    calls: [],
  };
}
