import type { Api } from '../tests/support/clients';

/** A stored operation. Each round of a case gets another. */
export type Sample = Record<
  'toolCallId' | 'installationId' | 'operationId' | 'runId' | 'conversationId' | 'jobId',
  string
> & { deferredAt: Date };

export type Case = { name: string; targetMs?: number; run: (sample: Sample, round: number) => Promise<unknown> };

type ListInput = Exclude<Parameters<Api['operations']['list']['query']>[0], void>;

const QUERY_MS = 50;
const HEADER_MS = 200;

const cursorAt = ({ deferredAt, toolCallId }: Sample): string => `${deferredAt.toISOString()}_${toolCallId}`;

/** The bits of `round` choose which filters are set, so 64 rounds cover every combination. */
function combination(sample: Sample, round: number): ListInput {
  const filters: ListInput[] = [
    { status: (['pending', 'completed', 'failed', 'cancelled', 'expired'] as const)[round % 5] },
    { appId: `app-${round % 20}` },
    { toolName: `tool-${round % 4}` },
    { environment: (['production', 'staging', 'development'] as const)[round % 3] },
    { from: new Date(sample.deferredAt.getTime() - 86_400_000).toISOString(), to: sample.deferredAt.toISOString() },
    { cursor: cursorAt(sample) },
  ];
  return filters.reduce((input, filter, bit) => (round & (1 << bit) ? { ...input, ...filter } : input), {});
}

export function inspectorCases({ operations }: Api, hugeId: string): Case[] {
  const query = (name: string, run: Case['run']): Case => ({ name, targetMs: QUERY_MS, run });
  const list = (name: string, input: (sample: Sample, round: number) => ListInput): Case =>
    query(name, (sample, round) => operations.list.query(input(sample, round)));
  const header = (name: string, input: Parameters<typeof operations.overview.query>[0]): Case => ({
    name,
    targetMs: HEADER_MS,
    run: () => operations.overview.query(input),
  });

  return [
    list('list: newest', () => ({})),
    list('list: a page anywhere', (sample) => ({ cursor: cursorAt(sample) })),
    list('list: 200 at once', () => ({ limit: 200 })),
    list('filter: pending', () => ({ status: 'pending' })),
    list('filter: a rare status', () => ({ status: 'expired' })),
    list('filter: refused deferrals', () => ({ status: 'refused' })),
    list('filter: a tool used once, a month ago', () => ({ toolName: 'rare-tool' })),
    list('filter: no match', () => ({ appId: 'app-19', environment: 'staging', status: 'completed' })),
    list('filter: the last hour', () => ({ within: '1h' })),
    list('filter: every combination', combination),
    list('filter: refused requests, combined', (sample, round) => ({
      ...combination(sample, round),
      refusedOnly: true,
    })),
    list('search: operation id', ({ operationId }) => ({ search: operationId })),
    list('search: run id', ({ runId }) => ({ search: runId })),
    list('search: conversation id', ({ conversationId }) => ({ search: conversationId })),
    list('search: job id', ({ jobId }) => ({ search: jobId })),
    list('search: mistyped id', (_, round) => ({ search: `typo_${round * 50}` })),
    list('search: a common beginning, combined', (sample, round) => ({
      ...combination(sample, round),
      search: sample.operationId.slice(0, 4),
    })),
    query('choices for the filters', () => operations.tools.query()),
    query('detail: for the page', ({ toolCallId }) => operations.inspect.query({ toolCallId })),
    query('detail: for the API', ({ installationId, operationId }) =>
      operations.get.query({ installationId, operationId }),
    ),
    query('detail: for the page, of an 8 MiB outcome', () => operations.inspect.query({ toolCallId: hugeId })),
    { name: 'the whole of that outcome', run: () => operations.payload.query({ toolCallId: hugeId, name: 'outcome' }) },
    ...(['1h', '24h', '7d', '30d'] as const).map((period) => header(`header: ${period}`, { period })),
    header('header: 30d, of one environment', { period: '30d', environment: 'production' }),
    header('header: 30d, of the busiest app', { period: '30d', appId: 'app-0' }),
    header('header: 30d, of one tool in one environment', {
      period: '30d',
      toolName: 'tool-0',
      environment: 'production',
    }),
  ];
}
