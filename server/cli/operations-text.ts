import type { CallInspection, OperationSummary, PayloadName, TimelineEvent } from '../inspector/types';
import { printable, table } from './terminal';

const PAYLOAD_TITLES: [PayloadName, string][] = [
  ['input', 'Input'],
  ['data', 'Data'],
  ['outcome', 'Outcome'],
  ['lateOutcome', 'Late outcome'],
  ['modelOutput', 'Given to the model'],
];

const toSeconds = (time: string): string => `${new Date(time).toISOString().slice(0, 19)}Z`;

function shownId({ operationId, namedId, toolCallId }: OperationSummary): string {
  return operationId ?? namedId ?? toolCallId;
}

export function operationsTable(items: OperationSummary[]): string {
  const rows = items.map((item) => [
    toSeconds(item.createdAt),
    item.status,
    item.appId ?? '',
    item.environment,
    item.toolName,
    item.lastRefusal ?? '-',
    shownId(item),
  ]);
  return table([['CREATED', 'STATUS', 'APP', 'ENVIRONMENT', 'TOOL', 'LAST REFUSAL', 'OPERATION'], ...rows]);
}

function timelineRows({ at, title, code, httpStatus, count, refused, detail, advice }: TimelineEvent): string[][] {
  const answer = refused ? ` (${[httpStatus, code].filter(Boolean).join(' ')})` : '';
  const notes = [detail, advice].flatMap((note) => (note ? [['', note]] : []));
  return [[toSeconds(at), `${title}${answer}${count > 1 ? ` ×${count}` : ''}`], ...notes];
}

function section(title: string, body: string): string {
  return `${title}\n${body.replace(/^/gm, '  ')}`;
}

export function describeOperation(call: CallInspection, mismatches: string[]): string {
  const { summary, advice } = call.diagnosis;
  const facts = table([
    ['App', `${call.appId} in ${call.environment}`],
    ['Tool', call.toolName],
    ['Installation', call.installationId ?? '-'],
    ['Conversation', call.conversationId],
    ['Run', `${call.runId} (${call.run.status})`],
    ['Tool call', call.toolCallId],
    ...(call.status === 'pending' ? [['Expires', toSeconds(call.expiresAt)]] : []),
    ...call.tokens.jobs.map(({ jobId, expiresAt }) => ['Job', `${jobId}, until ${toSeconds(expiresAt)}`]),
  ]);
  const payloads = PAYLOAD_TITLES.flatMap(([name, title]) => {
    const payload = call.payloads[name];
    if (!payload) return [];
    return section(payload.whole ? title : `${title} (the start of ${payload.bytes} bytes)`, payload.text);
  });
  return [
    [`${shownId(call)}: ${call.status}`, summary, advice ?? []].flat().map(printable).join('\n'),
    facts,
    ...payloads,
    ...(mismatches.length > 0 ? [section('Differs from outputSchema', mismatches.map(printable).join('\n'))] : []),
    section('Timeline', table(call.timeline.flatMap(timelineRows))),
  ].join('\n\n');
}
