import { describe, expect, it } from 'vitest';
import { resultsIn } from '../support/mock-model';
import { ADMIN_KEY } from '../support/world';
import { sharedWorld } from './shared-world';

const { world, app } = await sharedWorld();

describe.each([
  'null',
  'false',
  '0',
  '""',
  '[]',
  '"\\u0000\\ud800 \u2028 😀 日本"',
  '{"__proto__":{"admin":true},"constructor":1,"toJSON":2}',
  '{"$type":"DateTime","value":"x","rawJSON":"1"}',
  '["日本",9007199254740993,-123456789012345678901234567890,0.1234567890123456789012,1e400]',
])('the value %s', (json) => {
  it('arrives as it was sent: as arguments, data and both kinds of result', async () => {
    const deferred = app.call({
      arguments: (key) => `{"key":"${key}","value":${json}}`,
      answer: () => ({
        body: `{"_sota":{"deferredToolResult":{"operationId":"${deferred.operationId}","data":${json}}}}`,
      }),
    });
    const chat = await world.parked([deferred, app.call({ answer: () => ({ body: json }) })]);
    expect((await deferred.sent()).raw).toContain(`"input":${deferred.arguments}}`);
    expect((await deferred.status()).text).toContain(`"data":${json},`);

    await deferred.complete(`{"status":"completed","result":${json}}`);
    await chat.reach('completed');
    expect(resultsIn(chat.requests[1])).toEqual([json, json]);
    expect(chat.requests[1]?.messages.find(({ tool_calls }) => tool_calls)?.tool_calls?.[0]?.function.arguments).toBe(
      deferred.arguments,
    );

    const input = encodeURIComponent(JSON.stringify({ conversationId: chat.conversationId }));
    const shown = await fetch(`${world.url}/api/trpc/conversations.get?input=${input}`, {
      headers: { authorization: `Bearer ${ADMIN_KEY}` },
    });
    expect(await shown.text()).toContain(`"result":${json}}`);
  });
});
