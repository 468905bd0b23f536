import { offeredName } from '../../server/apps/tool-name';
import { gate } from '../support/until';
import { startTestApp } from './cards/test-app';
import { expect, test } from './chat/test';

test('one mount of a view sees the arguments being written, the wait and the result', async ({
  fermata,
  stage,
  chat,
  page,
}) => {
  const app = await startTestApp(fermata, {
    renderBeforeOutput: true,
    module: `export const View = ({ toolResult: { state, input } }) => <><p>{state}: {input?.note}</p><input aria-label="Mark" /></>;`,
  });
  const operation = app.operation();
  const rest = gate();
  const prompt = stage.prompt([], async (count, { response }) => {
    if (count > 1) return;
    const send = (choice: object) =>
      response.write(`data: ${JSON.stringify({ choices: [{ index: 0, ...choice }] })}\n\n`);
    const name = offeredName(app.appId, 'wait');
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    send({ delta: { tool_calls: [{ index: 0, id: 'call_0', function: { name, arguments: '{"note":"Half' } }] } });
    await rest.passed;
    send({ delta: { tool_calls: [{ index: 0, function: { arguments: ` and half","key":"${operation.id}"}` } }] } });
    send({ delta: {}, finish_reason: 'tool_calls' });
    response.end('data: [DONE]\n\n');
  });
  const view = page.frameLocator('[data-surface=view]');

  await chat.open();
  await chat.send(prompt);
  await expect(view.locator('p')).toHaveText('input-streaming: Half');
  await view.getByLabel('Mark').fill('kept');
  rest.open();
  await expect(view.locator('p')).toHaveText('output-pending: Half and half');
  await operation.complete();
  await expect(view.locator('p')).toHaveText('output-available: Half and half');
  await expect(view.getByLabel('Mark')).toHaveValue('kept');
  await app.close();
});
