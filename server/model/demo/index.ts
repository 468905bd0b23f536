import { setTimeout as sleep } from 'node:timers/promises';
import { suggestions, type Suggestion } from '../../../examples/suggestions';
import type { Model, OfferedTool, ProsePart, RequestedCall, StepPart, StepRequest } from '../types';
import { callHelp, readCommands } from './commands';
import { codeBlock } from './markdown';
import { languageOf, PHRASES, type Phrases } from './phrases';
import { describeResult, untoldLateOutcomes } from './results';

type Reply = { paragraphs: string[]; calls: RequestedCall[] };

const WORD_MS = 12;
/** A long answer streams several words at a time, so that none takes much more than a second. */
const MAX_TICKS = 80;
// Japanese has no spaces, so its words are taken two characters at a time.
const WORDS = /[\u3000-\u9fff]{1,2}|[^\s\u3000-\u9fff]+\s*|\s+/g;

const gist = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

function follow({ calls }: Suggestion, tools: readonly OfferedTool[], phrases: Phrases): Reply {
  const requested = calls.flatMap(({ appId, toolName, input }): RequestedCall[] => {
    const tool = tools.find((offered) => offered.appId === appId && offered.toolName === toolName);
    return tool ? [{ type: 'tool', name: tool.name, text: JSON.stringify(input) }] : [];
  });
  if (requested.length < calls.length) return { paragraphs: [phrases.examplesMissing], calls: [] };
  return { paragraphs: [phrases.starting(calls.length)], calls: requested };
}

function answer(message: string, tools: readonly OfferedTool[], phrases: Phrases): Reply {
  const asked = gist(message);
  const suggestion = suggestions.find(({ prompt }) => Object.values(prompt).some((text) => gist(text) === asked));
  if (suggestion) return follow(suggestion, tools, phrases);
  const settings = codeBlock('sh', 'FERMATA_MODEL=anthropic/claude-sonnet-4-5\nFERMATA_MODEL_KEY=<your API key>');
  const introduction = [
    phrases.introduction,
    ...callHelp(tools, phrases),
    phrases.howToSetModel,
    settings,
    phrases.otherProviders,
  ];
  return readCommands(message, tools, phrases) ?? { paragraphs: introduction, calls: [] };
}

function reply({ turns, tools }: StepRequest): Reply {
  const message = turns.findLast((turn) => turn.role === 'user')?.text ?? '';
  const phrases = PHRASES[languageOf(message)];
  const last = turns.at(-1);
  const results = last?.role === 'assistant' ? last.parts.filter((part) => part.type === 'tool') : [];
  const { paragraphs, calls } =
    results.length > 0
      ? { paragraphs: results.map((call) => describeResult(call, tools, phrases)), calls: [] }
      : answer(message, tools, phrases);
  const late = untoldLateOutcomes(turns, tools, phrases);
  return { paragraphs: results.length > 0 ? [...paragraphs, ...late] : [...late, ...paragraphs], calls };
}

async function step(request: StepRequest): Promise<StepPart[]> {
  const { signal } = request;
  signal.throwIfAborted();
  const { paragraphs, calls } = reply(request);
  const words = paragraphs.join('\n\n').match(WORDS) ?? [];
  const prose: ProsePart = { type: 'text', text: '' };
  const parts: StepPart[] = words.length > 0 ? [prose] : [];
  const stride = Math.ceil(words.length / MAX_TICKS);
  for (let at = 0; at < words.length; at += stride) {
    prose.text += words.slice(at, at + stride).join('');
    request.onProgress(parts);
    await sleep(WORD_MS);
    signal.throwIfAborted();
  }
  parts.push(...calls);
  request.onProgress(parts);
  return parts;
}

/** A script that stands in for a model, so that Fermata and its apps can be tried with no API key. */
export function createDemoModel(): Model {
  return { label: 'demo', historyBytes: 4 * 1024 * 1024, step };
}
