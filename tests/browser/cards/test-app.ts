import { randomUUID } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { transformSync } from 'esbuild';
import { rest } from '../../support/clients';
import { serveOnLoopback } from '../../support/loopback';
import { until } from '../../support/until';
import type { Fermata } from '../support/fermata';

export type AppOptions = {
  /** JSX. Its `View` is the tool view and its `Panel` the composer panel, for those named in `surfaces`. */
  module?: string;
  surfaces?: ('View' | 'Panel')[];
  renderBeforeOutput?: boolean;
  styles?: string;
  locales?: Record<string, object>;
  files?: Record<string, string>;
};

export type BridgeRequest = { method: string; url: string; headers: IncomingHttpHeaders; body: string };
export type BridgeReply = { status?: number; body?: unknown };
export type TestApp = Awaited<ReturnType<typeof startTestApp>>;

const SURFACES = { View: { surface: 'tool-view', toolNames: ['wait'] }, Panel: { surface: 'composer-panel' } };

/** An app for the demo model to `/call`. It records what reaches it through the bridge, and answers as it is told. */
export async function startTestApp(fermata: Fermata, options: AppOptions) {
  const appId = `test-${randomUUID().slice(0, 8)}`;
  const answers = new Map<string, (token: string) => unknown>();
  const requests: BridgeRequest[] = [];
  const backend = { reply: (_request: BridgeRequest): BridgeReply | Promise<BridgeReply> => ({ body: {} }) };

  const server = await serveOnLoopback(async ({ method = '', url = '', headers }, body, response) => {
    if (url === '/tools/wait') {
      const { key } = (JSON.parse(body) as { body: { input: { key: string } } }).body.input;
      const answer = await answers.get(key)!(String(headers['x-sota-core-token']));
      return response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(answer));
    }
    const request = { method, url, headers, body };
    requests.push(request);
    const reply = await backend.reply(request);
    response.writeHead(reply.status ?? 200, { 'content-type': 'application/json' }).end(JSON.stringify(reply.body));
  });

  function install({
    module = '',
    surfaces = ['View'],
    renderBeforeOutput,
    styles = '',
    locales = {},
    files,
  }: AppOptions) {
    const ui = surfaces.map((name) => ({
      id: name.toLowerCase(),
      ...SURFACES[name],
      ...(name === 'View' && { renderBeforeOutput }),
      module: { entry: 'ui/app.js', export: name, styles: 'ui/app.css' },
    }));
    const manifest = {
      appId,
      version: '1.0.0',
      displayName: 'Test app',
      service: { baseUrl: server.url },
      coreToolGrants: ['core.app-operations.complete', 'core.tokens.issueJobCallback'].map((tool) => ({
        tool,
        scope: 'write',
      })),
      contributes: {
        tools: [{ name: 'wait', description: 'Waits.', route: 'POST /tools/wait', inputSchema: { type: 'object' } }],
        ui: module ? ui : [],
      },
      locales: { default: 'en', files: Object.fromEntries(Object.keys(locales).map((tag) => [tag, `${tag}.json`])) },
    };
    return fermata.admin.apps.install.mutate({
      manifest: JSON.stringify(manifest),
      files: {
        'ui/app.js': transformSync(module, { loader: 'jsx', jsx: 'automatic' }).code,
        'ui/app.css': styles,
        ...Object.fromEntries(
          Object.entries(locales).map(([tag, messages]) => [`${tag}.json`, JSON.stringify(messages)]),
        ),
        ...files,
      },
    });
  }
  const { installationId } = await install(options);

  function command(answer: (token: string) => unknown, key = randomUUID()) {
    answers.set(key, answer);
    return `/call ${appId}/wait {"key":"${key}"}`;
  }

  /** A call that defers with this `data`, once `held` has resolved. */
  function operation(data?: unknown, held?: Promise<void>) {
    const id = randomUUID();
    let jobToken: string | undefined;
    const post = async (action: string, body: unknown) => {
      const token = await until('the job token', () => jobToken);
      const { status, text } = await rest(fermata.url, `/v1/app-operations/${id}/${action}`, {
        token,
        jobId: id,
        body,
      });
      if (status !== 200) throw new Error(text);
    };
    return {
      id,
      command: command(async (token) => {
        jobToken = (await rest(fermata.url, '/v1/tokens/job-callback', { token, body: { jobId: id } })).body
          .token as string;
        await held;
        return { _sota: { deferredToolResult: { operationId: id, data } } };
      }, id),
      complete: (result: unknown = {}) => post('complete', { status: 'completed', result }),
      fail: (error: unknown) => post('complete', { status: 'failed', error }),
      progress: (next: unknown) => post('progress', { data: next }),
    };
  }

  return {
    appId,
    installationId,
    url: server.url,
    requests,
    backend,
    operation,
    /** The command for a call that has this result at once. */
    answering: (result: unknown) => command(() => result),
    upgrade: install,
    async close() {
      await fermata.admin.apps.uninstall.mutate({ installationId });
      server.close();
    },
  };
}
