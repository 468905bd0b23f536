import { randomUUID } from 'node:crypto';
import type { Stream } from '../support/mock-model';
import { gate } from '../support/until';
import type { Stage } from './chat/stage';
import { expect, test } from './chat/test';

/** A model step that says what the test tells it to, until the test ends it. */
function puppet(stage: Stage) {
  const ending = gate();
  const streams: Stream[] = [];
  return {
    prompt: stage.prompt([], (_, stream) => (streams.push(stream), ending.passed)),
    async say(text: string, attempt = 1) {
      await expect.poll(() => streams.length, { timeout: 40_000 }).toBe(attempt);
      streams.at(-1)!.say(text);
    },
    end: ending.open,
  };
}

test('Markdown is drawn, while markup, images and odd links stay harmless', async ({
  chat,
  stage,
  page,
  context,
  baseURL,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  const requested: string[] = [];
  page.on('request', (request) => requested.push(request.url()));
  const markdown = [
    '# Plan\n\n**Bold**, **「太字」**です',
    '| a | b |\n|---|---|\n| 1 | 2 |',
    '```js\nconst answer = "<42>";\n```',
    '<script>document.title = "ran"</script>',
    `Inline <img src="${baseURL}/raw-pixel" onerror="document.title = 'ran'"> too`,
    `![chart](${baseURL}/markdown-pixel)`,
    '[the docs](https://docs.example.com/a) [script](javascript:alert(1)) [relative](/settings)',
  ].join('\n\n');
  await chat.send(stage.prompt([], (_, { say }) => say(`${markdown}\n\n`)));
  await chat.reach('completed');

  await expect(chat.steps.getByRole('heading', { name: 'Plan' })).toBeVisible();
  await expect(chat.steps.locator('strong')).toHaveText(['Bold', '「太字」']);
  await expect(chat.steps.getByRole('cell')).toHaveText(['1', '2']);
  await expect(chat.steps.locator('.hljs-keyword')).toHaveText('const');
  await chat.button('Copy code').click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe('const answer = "<42>";');

  await expect(chat.steps).toContainText('<script>document.title = "ran"</script>');
  await expect(chat.steps.locator('img, script')).toHaveCount(0);
  await expect(chat.steps.getByRole('link')).toHaveText([
    /^Image: chart \(127\.0\.0\.1:\d+\)$/,
    'the docs (docs.example.com)',
  ]);
  expect(requested.filter((url) => url.includes('pixel') || !new URL(url).origin.startsWith(baseURL!))).toEqual([]);
});

test('Markdown too deep to parse is shown as text, and the chat goes on', async ({ chat, stage }) => {
  await chat.send(stage.prompt([], (_, { say }) => say(`${'>'.repeat(5000)} deep `)));
  await chat.reach('completed');
  await expect(chat.steps).toContainText('deep Done.');
  await expect(chat.box).toBeEditable();
});

test('reasoning is folded, and opens at its beginning', async ({ chat, stage }) => {
  const chunk = {
    choices: [{ index: 0, delta: { reasoning_content: `Let me weigh it.${'\n\nAnd more.'.repeat(60)}` } }],
  };
  await chat.send(
    stage.prompt([], (_, { response }) =>
      response.writeHead(200, { 'content-type': 'text/event-stream' }).write(`data: ${JSON.stringify(chunk)}\n\n`),
    ),
  );
  await chat.reach('completed');
  await expect(chat.steps).not.toContainText('Let me weigh it.');
  await chat.button('Reasoning').click();
  await expect(chat.button('Go to the latest message')).toBeVisible();
  await expect(chat.steps.getByText('Let me weigh it.')).toBeInViewport();
});

test('the view follows the answer only while it is at the bottom', async ({ chat, stage, page }) => {
  const model = puppet(stage);
  await chat.send(model.prompt);
  await model.say(`${'A line.\n\n'.repeat(60)}First end.\n\n`);
  await expect(page.getByText('First end.')).toBeInViewport();

  await chat.transcript.evaluate((scroller) => scroller.scrollTo(0, 200));
  await expect(chat.button('Go to the latest message')).toBeVisible();
  await model.say(`${'A line.\n\n'.repeat(20)}Second end.\n\n`);
  await expect(page.getByText('Second end.')).toBeAttached();
  expect(await chat.transcript.evaluate(({ scrollTop }) => scrollTop)).toBe(200);

  await chat.button('Go to the latest message').click();
  await model.say('A line.\n\n'.repeat(20));
  model.end();
  await chat.reach('completed');
  await expect.poll(() => chat.distanceFromEnd()).toBe(0);
});

test('older messages load on scrolling up, and the view keeps its place', async ({ chat, member, page }) => {
  const conversationId = randomUUID();
  for (let turn = 1; turn <= 40; turn++) {
    await member.api.runs.send.mutate({ conversationId, text: `Question ${turn}` });
    await expect
      .poll(async () => (await member.api.conversations.get.query({ conversationId })).run.status, { intervals: [10] })
      .toBe('completed');
  }
  await chat.open(conversationId);
  await expect(chat.userMessages).toHaveCount(30);
  await expect(page.getByText('Question 40')).toBeInViewport();

  await chat.transcript.evaluate((scroller) => scroller.scrollTo(0, 0));
  await expect(chat.userMessages).toHaveCount(40);
  await expect(page.getByText('Question 11')).toBeInViewport();
  await expect(chat.userMessages.first()).toHaveText('Question 1');
});

test('a stream that is cut catches up with no doubled text', async ({ chat, stage, relay }) => {
  const model = puppet(stage);
  await chat.send(model.prompt);
  await model.say('One, ');
  await expect(chat.steps).toHaveText('One,');

  relay.cut();
  await expect(chat.offlineBanner).toBeVisible();
  await expect(chat.steps).toHaveText('One,');
  await model.say('two, ');
  relay.mend();
  await expect(chat.steps).toHaveText('One, two,');
  await expect(chat.offlineBanner).toBeHidden();
  model.end();
  await expect(chat.steps).toHaveText('One, two, Done.');
});

test('a stream that stalls in silence catches up with no doubled text', async ({ chat, stage, relay }) => {
  const model = puppet(stage);
  await chat.send(model.prompt);
  await model.say('One, ');
  await expect(chat.steps).toHaveText('One,');

  relay.stall();
  await model.say('two, ');
  await expect(chat.steps).toHaveText('One, two,', { timeout: 20_000 });
  model.end();
  await expect(chat.steps).toHaveText('One, two, Done.');
});

test('after a crash mid-answer, the redone step replaces the broken one', async ({ chat, stage, fermata }) => {
  const model = puppet(stage);
  await chat.send(model.prompt);
  await model.say('First try');
  await expect(chat.steps).toHaveText('First try');

  await fermata.restart();
  await model.say('Second try. ', 2);
  model.end();
  await expect(chat.steps).toHaveText('Second try. Done.');
});

for (const signal of ['SIGKILL', 'SIGTERM'] as const) {
  test(`a wait outlasts ${signal} and a restart, and the page catches up without a reload`, async ({
    chat,
    stage,
    fermata,
    page,
  }) => {
    const call = stage.call();
    await chat.send(stage.prompt([[call]]));
    await expect(chat.pendingItems).toHaveCount(1);
    await page.evaluate('window.samePage = true');

    await fermata.stop(signal);
    await expect(chat.offlineBanner).toBeVisible();
    await expect(chat.pendingItems).toHaveCount(1);
    await fermata.start();
    expect(await call.complete()).toBe(200);
    await chat.reach('completed');
    await expect(chat.panel).toBeHidden();
    await expect(chat.steps).toHaveText([/Completed/, 'Done.']);
    await expect(page).not.toHaveTitle(/^\(/);
    expect(await page.evaluate('window.samePage')).toBe(true);
  });
}
