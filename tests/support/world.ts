import { randomUUID } from 'node:crypto';
import type { ToolPartView, RunStatus } from '../../server/conversations/types';
import type { Environment } from '../../server/environment';
import { type Api, apiClient, rest, type RestOptions, subscribe } from './clients';
import { createDatabase } from './database';
import { defer, type Handler, type Invocation, startMockApp } from './mock-app';
import { type Script, type ScriptedCall, startMockModel } from './mock-model';
import { type Settings, startLocalNode, startNodeProcess } from './nodes';
import { until } from './until';

export const ADMIN_KEY = 'admin-key-for-tests-0123456789abcdef';
export const COMPLETE_GRANT = 'core.app-operations.complete';
export const JOB_GRANT = 'core.tokens.issueJobCallback';

export const completed = (result?: unknown) => ({ status: 'completed', result });

type AppOptions = { appId?: string; grants?: string[]; environment?: Environment; tool?: object; baseUrl?: string };
type CallOptions = {
  operationId?: string;
  data?: unknown;
  expiresInSeconds?: number;
  answer?: Handler;
  arguments?: (key: string) => string;
};
type ChatOptions = { api?: Api; environment?: Environment; beforeReply?: Script['beforeReply'] };
type AskOptions = Omit<RestOptions, 'body'> & { url?: string; operationId?: string };

export type World = Awaited<ReturnType<typeof startWorld>>;
export type TestApp = Awaited<ReturnType<World['install']>>;
export type TestCall = ReturnType<TestApp['call']>;
export type Chat = Awaited<ReturnType<World['chat']>>;

/** A node on a database of its own, with a scripted model on one side and an app backend on the other. */
export async function startWorld(overrides: Settings = {}) {
  const [model, backend] = await Promise.all([startMockModel(), startMockApp()]);
  const settings = {
    DATABASE_URL: overrides.DATABASE_URL ?? (await createDatabase()),
    FERMATA_SECRET: 'secret-for-tests-0123456789abcdef0123',
    FERMATA_ADMIN_KEY: ADMIN_KEY,
    FERMATA_MODEL: 'openai-compatible/mock',
    FERMATA_MODEL_URL: `${model.url}/v1`,
    ...overrides,
  };
  const node = await startLocalNode(settings);
  const nodes: { close(): Promise<void> }[] = [node];
  const keep = <Node extends (typeof nodes)[number]>(added: Node) => (nodes.push(added), added);
  const admin = apiClient(node.url, ADMIN_KEY);

  /** A call for a script to make. Unless it has an `answer`, the app defers it. */
  function describeCall(description: string, { operationId = `op-${randomUUID()}`, ...options }: CallOptions) {
    const key = randomUUID();
    const invocations: Invocation[] = [];
    const { data, expiresInSeconds, answer = () => defer({ operationId, data, expiresInSeconds }) } = options;
    backend.handlers.set(key, (invocation) => (invocations.push(invocation), answer(invocation)));
    const ask = (
      path: (id: string) => string,
      body: unknown,
      { url = node.url, operationId: id = operationId, ...more }: AskOptions,
    ) => rest(url, path(encodeURIComponent(id)), { token: invocations[0]?.token, body, ...more });
    return {
      description,
      arguments: options.arguments?.(key) ?? JSON.stringify({ key }),
      operationId,
      invocations,
      sent: () => until('the call to reach the app', () => invocations[0]),
      complete: (body: unknown, more: AskOptions = {}) => ask((id) => `/v1/app-operations/${id}/complete`, body, more),
      progress: (body: unknown, more: AskOptions = {}) => ask((id) => `/v1/app-operations/${id}/progress`, body, more),
      status: (more: AskOptions = {}) => ask((id) => `/v1/app-operations/${id}`, undefined, { method: 'GET', ...more }),
      exchange: (body: unknown, more: AskOptions = {}) => ask(() => '/v1/tokens/job-callback', body, more),
    };
  }

  /** Installs, or upgrades, an app with one tool, `work`. */
  async function install({
    appId = `app-${randomUUID().slice(0, 8)}`,
    grants = [COMPLETE_GRANT, JOB_GRANT],
    ...options
  }: AppOptions = {}) {
    const description = `The work of ${appId}.`;
    const inputSchema = { type: 'object', required: ['key'], properties: { key: { type: 'string' } } };
    const manifest = JSON.stringify({
      appId,
      version: '1.0.0',
      coreToolGrants: grants.map((tool) => ({ tool, scope: 'write' })),
      contributes: {
        tools: [{ name: 'work', description, route: 'POST /tools/work', inputSchema, ...options.tool }],
        events: [{ eventType: 'app-operation.ended', route: 'POST /events' }],
      },
      service: { baseUrl: options.baseUrl ?? backend.url },
    });
    const { installationId } = await admin.apps.install.mutate({ manifest, environment: options.environment });
    return { appId, installationId, call: (call: CallOptions = {}) => describeCall(description, call) };
  }

  /** Starts a conversation in which the model makes these steps of calls. */
  async function chat(steps: ScriptedCall[][], { api = admin, environment, beforeReply }: ChatOptions = {}) {
    const script = Object.assign(model.script(steps), { beforeReply });
    const conversationId = randomUUID();
    const { runId } = await api.runs.send.mutate({ conversationId, text: script.prompt, environment });
    const view = {
      conversationId,
      runId,
      script,
      requests: script.requests,
      /** The client that the rest use. Replace it when its node is killed. */
      api,
      get: () => view.api.conversations.get.query({ conversationId }),
      send: (text: string, more: { messageId?: string; whenBusy?: 'steer' | 'queue' } = {}) =>
        view.api.runs.send.mutate({ conversationId, text, ...more }),
      stop: () => view.api.runs.stop.mutate({ conversationId }),
      reach: (status: RunStatus) =>
        until(`the run to be ${status}`, () => view.get().then((now) => now.run.status === status && now)),
      toolParts: async () =>
        (await view.get()).messages.flatMap(
          ({ parts }) => parts.filter(({ type }) => type === 'tool') as ToolPartView[],
        ),
    };
    return view;
  }

  return {
    url: node.url,
    node,
    services: node.services,
    settings,
    admin,
    model,
    backend,
    install,
    chat,
    /** A conversation whose first step is waiting on these calls. */
    async parked(calls: ScriptedCall[], options?: ChatOptions) {
      const conversation = await chat([calls], options);
      await conversation.reach('waiting');
      return conversation;
    },
    async member(role: 'member' | 'admin' = 'member') {
      const { userId } = await admin.users.create.mutate({ email: `${randomUUID()}@example.com`, role });
      const { key, id: keyId } = await admin.apiKeys.create.mutate({ name: 'test', userId });
      return { userId, key, keyId, api: apiClient(node.url, key) };
    },
    subscribe: <Value>(path: string, input?: object, key = ADMIN_KEY) => subscribe<Value>(node.url, key, path, input),
    notice: (call: { invocations: Invocation[] }) =>
      until('the notice', () =>
        backend.notices.find(({ toolCallId }) => toolCallId === call.invocations[0]?.context.toolCallId),
      ),
    addNode: (more: Settings = {}) => startLocalNode({ ...settings, ...more }).then(keep),
    addNodeProcess: (more: Settings = {}) => startNodeProcess({ ...settings, ...more }).then(keep),
    async close() {
      model.close();
      backend.close();
      await Promise.all(nodes.map((each) => each.close()));
    },
  };
}

/** For `expect(…).rejects.toMatchObject(apiError('NOT_FOUND'))`. */
export const apiError = (code: string) => ({ data: { code } });
