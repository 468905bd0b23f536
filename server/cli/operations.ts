import type { Environment } from '../environment';
import type { InspectedStatus, OperationSummary } from '../inspector/types';
import { withApi, type Api } from './api';
import { CommandError } from './failure';
import { describeOperation, operationsTable } from './operations-text';
import { say, warn } from './terminal';

export type ShowOptions = { app?: string; env?: Environment; json?: true };
export type ListOptions = ShowOptions & {
  status?: Exclude<InspectedStatus, 'running'>;
  search?: string;
  limit: number;
};

const PAGE_SIZE = 200;

async function findOperations(api: Api, options: ListOptions): Promise<{ items: OperationSummary[]; more: boolean }> {
  const { app: appId, env: environment, status, search, limit } = options;
  const items: OperationSummary[] = [];
  let cursor: string | null = null;
  let partial: boolean;
  do {
    const size = Math.min(PAGE_SIZE, limit - items.length);
    const page = await api.operations.list.query({ appId, environment, status, search, cursor, limit: size });
    items.push(...page.items);
    ({ nextCursor: cursor, partial } = page);
  } while (cursor && items.length < limit);
  return { items, more: partial || cursor !== null };
}

export async function listOperations(options: ListOptions): Promise<void> {
  const { items, more } = await withApi((api) => findOperations(api, options));
  if (options.json) say(JSON.stringify(items, undefined, 2));
  else say(items.length > 0 ? operationsTable(items) : 'No operations.');
  if (more) warn('There are more. Raise --limit, or narrow the list.');
}

async function findToolCallId(api: Api, id: string, options: ShowOptions): Promise<string> {
  const { items } = await findOperations(api, { ...options, search: id, limit: PAGE_SIZE });
  const exact = items.filter(({ operationId, toolCallId }) => operationId === id || toolCallId === id.toLowerCase());
  // An id that an app mistyped, or that was refused, leads to the call that named it.
  const matches = exact.length > 0 ? exact : items.filter(({ namedId }) => namedId === id);
  const [match, ...others] = matches;
  if (!match) throw new CommandError(`There is no operation ${JSON.stringify(id)}.`);
  if (others.length === 0) return match.toolCallId;
  const choices = matches.map(({ toolCallId, appId, environment }) => `  ${toolCallId}  ${appId} in ${environment}`);
  throw new CommandError(`Several calls have that id. Add --app or --env, or name one:\n${choices.join('\n')}`);
}

export async function showOperation(id: string, options: ShowOptions): Promise<void> {
  await withApi(async (api) => {
    const call = { toolCallId: await findToolCallId(api, id.trim(), options) };
    if (options.json) say(JSON.stringify(await api.operations.get.query(call), undefined, 2));
    else say(describeOperation(await api.operations.inspect.query(call), await api.operations.mismatches.query(call)));
  });
}
