import { randomUUID } from 'node:crypto';
import { Product, type Settings } from '../../platform/support/product';
import { rest } from '../../support/clients';
import { defer, startMockApp, type Answer } from '../../support/mock-app';
import { startMockModel, type Script, type ScriptedCall } from '../../support/mock-model';
import { until } from '../../support/until';

const DESCRIPTION = 'Asks the front desk.';

type CallOptions = {
  title?: string;
  data?: unknown;
  expiresInSeconds?: number;
  answer?: () => Answer | Promise<Answer>;
};

export type Stage = Awaited<ReturnType<typeof startStage>>;

/** The built product between a scripted model and an app whose every answer the caller decides. */
export async function startStage(settings: Settings = {}) {
  const [model, backend] = await Promise.all([startMockModel(), startMockApp()]);
  const product = await Product.create({
    FERMATA_MODEL: 'openai-compatible/scripted',
    FERMATA_MODEL_URL: `${model.url}/v1`,
    FERMATA_EXAMPLES: '0',
    ...settings,
  });
  await product.start();
  const manifest = JSON.stringify({
    appId: 'desk',
    version: '1.0.0',
    displayName: 'Front desk',
    coreToolGrants: ['core.app-operations.complete', 'core.tokens.issueJobCallback'].map((tool) => ({
      tool,
      scope: 'write',
    })),
    contributes: {
      tools: [
        { name: 'ask-desk', description: DESCRIPTION, route: 'POST /tools/ask', inputSchema: { type: 'object' } },
      ],
    },
    service: { baseUrl: backend.url },
  });
  await product.admin.apps.install.mutate({ manifest });

  /** A call for the model to make. Unless it has an `answer`, the app takes a job token and defers. */
  function call({
    title = 'Book a room',
    data = { kind: 'approval', title },
    expiresInSeconds,
    answer,
  }: CallOptions = {}) {
    const operationId = randomUUID();
    const jobId = operationId;
    const seen = { count: 0, token: undefined as string | undefined, toolCallId: '' };
    backend.handlers.set(operationId, async ({ token, context }) => {
      seen.count += 1;
      seen.toolCallId = context.toolCallId;
      if (answer) return answer();
      seen.token = (await rest(product.url, '/v1/tokens/job-callback', { token, body: { jobId } })).body
        .token as string;
      return defer({ operationId, data, expiresInSeconds });
    });
    const post = async (action: string, body: unknown) => {
      const token = await until('the job token', () => seen.token);
      return (await rest(product.url, `/v1/app-operations/${operationId}/${action}`, { token, jobId, body })).status;
    };
    return {
      description: DESCRIPTION,
      arguments: JSON.stringify({ key: operationId }),
      seen,
      complete: (result: unknown = {}) => post('complete', { status: 'completed', result }),
      fail: (error: unknown) => post('complete', { status: 'failed', error }),
      progress: (body: unknown) => post('progress', body),
    };
  }

  return {
    product,
    call,
    /** A prompt that the model answers with these steps of calls, and then with "Done." */
    prompt: (steps: ScriptedCall[][] = [], beforeReply?: Script['beforeReply']) =>
      Object.assign(model.script(steps), { beforeReply }).prompt,
    async close() {
      model.close();
      backend.close();
      await product.close();
    },
  };
}
