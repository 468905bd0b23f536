import { randomUUID } from 'node:crypto';
import { gate } from '../support/until';
import { expect, test } from './chat/test';

test('each way that a call ends has its own words and icon', async ({ chat, stage }) => {
  const calls = ['Room', 'Taxi', 'Dinner', 'Tickets'].map((title) => stage.call({ title }));
  await chat.send(stage.prompt([calls]));
  await expect(chat.panel).toContainText('0 of 4 settled');
  await expect(chat.pendingItems.first()).toContainText(/Front desk(just now|\d+ sec ago)\s*7 days left/);

  await calls[0]!.complete({ summary: 'Room 12 is yours.' });
  await calls[1]!.fail({ code: 'no_cars', message: 'No car is free.' });
  await expect(chat.panel).toContainText('2 of 4 settled');
  await chat.button('Dismiss', chat.pendingItems.first()).click();
  await chat.confirm('Dismiss');
  await expect(chat.pendingItems).toContainText(['Tickets']);
  await chat.reach('waiting');
  await calls[3]!.progress({ expiresInSeconds: 0.1 });

  await chat.reach('completed');
  await expect(chat.toolCalls).toContainText([
    /Completed.*Room 12 is yours/,
    /Failed.*No car is free/,
    /Cancelled.*It was dismissed/,
    /Expired.*Its time ran out/,
  ]);
  const icons = await chat.toolCalls.evaluateAll((surfaces) =>
    surfaces.map((surface) => surface.querySelector('svg')?.innerHTML),
  );
  expect(new Set(icons).size).toBe(4);
  await chat.button('Details', chat.toolCalls.nth(1)).click();
  await expect(chat.toolCalls.nth(1)).toContainText('"code": "no_cars"');
});

test('a long number is shown with all its digits, live and after a reload', async ({ chat, stage, page }) => {
  const body = '{"_sota":{"deferredToolResult":{"operationId":"long","data":{"order":9007199254740993}}}}';
  await chat.send(stage.prompt([[stage.call({ answer: () => ({ body }) })]]));
  await expect(chat.panel).toContainText('9007199254740993');
  await page.reload();
  await chat.button('Details').click();
  await expect(chat.toolCalls).toContainText('9007199254740993');
});

test('progress changes the card and its time left', async ({ chat, stage }) => {
  const call = stage.call({ title: 'Step one' });
  await chat.send(stage.prompt([[call]]));
  await expect(chat.pendingItems).toContainText(['Step one']);
  await call.progress({ data: { kind: 'approval', title: 'Step two' }, expiresInSeconds: 600 });
  await expect(chat.pendingItems).toContainText([/10 min left.*Step two/]);
});

test('a message sent while waiting is queued, can be withdrawn, and otherwise starts the next run', async ({
  chat,
  stage,
}) => {
  const call = stage.call();
  const prompt = stage.prompt([[call]]);
  await chat.send(prompt);
  await chat.reach('waiting');
  await chat.send('First thought');
  await chat.send('Second thought');
  await expect(chat.queue.getByRole('listitem')).toContainText(['First thought', 'Second thought']);
  await expect(chat.pendingItems).toHaveCount(1);

  await chat.button('Withdraw').first().click();
  await expect(chat.queue.getByRole('listitem')).toContainText(['Second thought']);
  await expect(chat.box).toHaveValue('First thought');

  await call.complete();
  await expect(chat.userMessages).toHaveText([prompt, 'Second thought']);
  await expect(chat.queue).toBeHidden();
});

test('Send now says what it will cancel, and cancels it', async ({ chat, stage }) => {
  await chat.send(stage.prompt([[stage.call({ title: 'Room' }), stage.call({ title: 'Taxi' })]]));
  await chat.reach('waiting');
  await chat.send('Change of plan');
  await expect(chat.button('Send now')).toHaveAccessibleDescription(/Sending now cancels “Room” and “Taxi”/);

  await chat.button('Send now').click();
  await chat.reach('completed');
  await expect(chat.toolCalls).toContainText([/Cancelled.*next message took its place/, /Cancelled/]);
  await expect(chat.userMessages.last()).toHaveText('Change of plan');
});

test('Stop asks first, holds the queue, and a late outcome is shown', async ({ chat, stage }) => {
  const call = stage.call({ title: 'Pay the deposit' });
  await chat.send(stage.prompt([[call]]));
  await chat.reach('waiting');
  await chat.send('Later');
  await expect(chat.queue).toBeVisible();

  await chat.button('Stop').click();
  await expect(chat.page.getByRole('alertdialog')).toContainText('This cancels “Pay the deposit”');
  await chat.confirm('Stop');
  await chat.reach('stopped');
  await expect(chat.toolCalls).toContainText(/Cancelled.*may still have acted/);
  await expect(chat.queue).toContainText('Not sent');

  expect(await call.complete({ summary: 'Paid $50.' })).toBe(409);
  await expect(chat.toolCalls).toContainText(/Finished after you stopped.*went through.*Paid \$50/);
  await chat.button('Send now').click();
  await chat.reach('completed');
});

test('Stop ends a streaming answer at once, and keeps what was said', async ({ chat, stage }) => {
  await chat.send(stage.prompt([], (_, { say }) => (say('Once upon a time'), gate().passed)));
  await expect(chat.steps).toContainText('Once upon a time');
  await chat.button('Stop').click();
  await chat.reach('stopped');
  await expect(chat.steps).toContainText(/Once upon a time\s*Cut short/);
});

test('a model error is shown, and Retry goes on without calling the tool again', async ({ chat, stage }) => {
  const call = stage.call();
  const refusal = JSON.stringify({ error: { message: 'The key was revoked.' } });
  await chat.send(stage.prompt([[call]], (count, { response }) => count === 2 && response.writeHead(401).end(refusal)));
  await chat.reach('waiting');
  await call.complete();
  await expect(chat.transcript.getByRole('alert')).toContainText('The key was revoked.');

  await chat.button('Retry').click();
  await chat.reach('completed');
  await expect(chat.steps.last()).toContainText('Done.');
  expect(call.seen.count).toBe(1);
});

test('a provider that asks for patience is shown as being retried', async ({ chat, stage }) => {
  await chat.send(stage.prompt([], (_, { response }) => response.writeHead(429, { 'retry-after': '90' }).end('{}')));
  await expect(chat.transcript).toContainText(/The model did not answer \(attempt 1\)\. Trying again in \d+ min/);
  await chat.button('Stop').click();
  await chat.reach('stopped');
});

test('the second half of a double click cannot reach the card that slides under it', async ({ chat, stage, page }) => {
  const [first, second] = ['First', 'Second'].map((title) =>
    stage.call({ data: { kind: 'approval', title, approve: { path: '/approve' } } }),
  );
  const pressed: string[] = [];
  await page.route(
    '**/api/apps/**',
    (route) => (pressed.push(route.request().postData() ?? ''), route.fulfill({ json: {} })),
  );
  await chat.send(stage.prompt([[first!, second!]]));
  await chat.button('Approve').nth(1).click();
  await second!.complete();
  await expect(chat.pendingItems).toHaveCount(1);

  await chat.button('Approve').hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await expect(chat.button('Approve')).toBeEnabled();
  expect(pressed).toHaveLength(1);
});

test('with 50 items pending, the box stays in view and the last item can be reached', async ({ chat, stage }) => {
  await chat.send(
    stage.prompt([Array.from({ length: 50 }, (_, index) => stage.call({ title: `Invoice ${index + 1}` }))]),
  );
  await expect(chat.pendingItems).toHaveCount(50);
  await expect(chat.box).toBeInViewport({ ratio: 1 });
  await chat.button('Dismiss', chat.pendingItems.last()).click();
  await chat.confirm('Dismiss');
  await expect(chat.panel).toContainText('1 of 50 settled');
  await expect(chat.toolCalls.last()).toContainText(/Invoice 50.*Cancelled/);

  await chat.button(/Waiting for 49 things/).click();
  await expect(chat.pendingItems.first()).toBeHidden();
});

test('Waiting on you lists the items of all conversations, and the tab counts them', async ({
  chat,
  stage,
  member,
  page,
}) => {
  const calls = ['Room', 'Taxi', 'Dinner'].map((title) => stage.call({ title }));
  for (const step of [calls.slice(0, 2), calls.slice(2)]) {
    await member.api.runs.send.mutate({ conversationId: randomUUID(), text: stage.prompt([step]) });
  }
  await expect(page).toHaveTitle('(3) New chat · Fermata');
  await expect(chat.sidebar.getByRole('img', { name: '2 waiting' })).toBeVisible();
  await chat.sidebar.getByRole('link', { name: /Waiting on you/ }).click();
  await expect(chat.pendingItems).toHaveCount(3);

  await calls[2]!.complete();
  await expect(page).toHaveTitle('(2) Waiting on you · Fermata');
  await page
    .getByRole('main')
    .getByRole('link', { name: /script/ })
    .click();
  await expect(chat.panel).toContainText('0 of 2 settled');
});

test('a hidden tab that opted in is told when a run goes on, but not when it is stopped', async ({
  chat,
  stage,
  member,
  page,
}) => {
  await page.addInitScript(() => {
    const shown: string[] = [];
    // eslint-disable-next-line @typescript-eslint/no-extraneous-class -- it stands in for the browser's.
    class Recorded {
      static permission = 'granted';
      static requestPermission = () => Promise.resolve('granted');
      constructor(_title: string, { tag }: { tag: string }) {
        shown.push(tag);
      }
    }
    Object.assign(window, { shown, Notification: Recorded });
  });
  const runs = [1, 2, 3].map(() => ({ conversationId: randomUUID(), call: stage.call() }));
  for (const { conversationId, call } of runs)
    await member.api.runs.send.mutate({ conversationId, text: stage.prompt([[call]]) });
  await page.goto('/waiting');
  await expect(chat.pendingItems).toHaveCount(3);
  await page.evaluate(() => {
    Object.defineProperty(document, 'visibilityState', { value: 'hidden' });
    document.dispatchEvent(new Event('visibilitychange'));
  });

  await runs[0]!.call.complete();
  await expect(chat.pendingItems).toHaveCount(2);
  await chat.button('Notify me').click();
  await member.api.runs.stop.mutate({ conversationId: runs[1]!.conversationId });
  await expect(chat.pendingItems).toHaveCount(1);
  await runs[2]!.call.complete();
  await expect.poll(() => page.evaluate('shown')).toEqual([runs[2]!.conversationId]);
});
