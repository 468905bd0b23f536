import { ChatPage } from './pages/chat-page';
import { expect, test } from './support/test';

const SUGGESTION = 'Approve an expense';

test('a suggestion waits for an approval, and the same run answers', async ({ page, admin }) => {
  const chat = await new ChatPage(page).open();
  await expect(page.getByText('Demo model', { exact: true })).toBeVisible();
  await chat.button(SUGGESTION).click();

  await expect(chat.toolCalls).toHaveAttribute('data-state', 'output-pending');
  await expect(chat.pendingItems).toContainText(['Team dinner']);
  await expect(page).toHaveTitle(/^\(1\) Request approval/);
  const conversationId = await chat.conversationId();
  const waiting = await admin.api.conversations.get.query({ conversationId });
  const surface = await chat.toolCalls.elementHandle();

  await chat.button('Approve', chat.panel).click();
  await chat.reach('completed');
  await expect(chat.panel).toBeHidden();
  await expect(chat.steps.last()).toContainText(/approved/i);
  await expect(chat.userMessages).toHaveCount(1);
  await expect(page).toHaveTitle(/^Request approval/);
  expect(await surface.evaluate((element) => element.isConnected && element.dataset.state)).toBe('output-available');
  expect((await admin.api.conversations.get.query({ conversationId })).run.id).toBe(waiting.run.id);

  const toolCallId = await chat.toolCalls.getAttribute('data-call');
  await page.getByRole('link', { name: 'Open in the inspector' }).click();
  await expect(page).toHaveURL(`/operations?call=${toolCallId}`);
  await expect(page.getByText('request-approval').first()).toBeVisible();
  await page.goBack();
  await expect(chat.steps.last()).toContainText(/approved/i);
});

test('a reload and a second tab show the same usable card, and both clear', async ({ page, member: _ }) => {
  const first = await new ChatPage(page).open();
  await first.button(SUGGESTION).click();
  await first.reach('waiting');
  const second = await first.secondTab();
  await page.reload();

  for (const tab of [first, second]) await expect(tab.button('Approve', tab.panel)).toBeEnabled();
  await second.button('Approve', second.panel).click();
  for (const tab of [first, second]) {
    await tab.reach('completed');
    await expect(tab.panel).toBeHidden();
    await expect(tab.toolCalls).toContainText('Completed');
  }
});

test('ten tabs stay usable over HTTP/1.1', async ({ page, member: _ }) => {
  test.slow();
  const first = await new ChatPage(page).open();
  await first.button(SUGGESTION).click();
  const tabs = [first];
  while (tabs.length < 10) tabs.push(await first.secondTab());
  for (const tab of tabs) await expect(tab.pendingItems).toHaveCount(1);
  const last = tabs[9]!;
  const protocol = await last.page.evaluate(
    () => (performance.getEntriesByType('navigation')[0] as PerformanceNavigationTiming).nextHopProtocol,
  );
  expect(protocol).toBe('http/1.1');

  await last.button('Approve', last.panel).click();
  await last.reach('completed');
  await last.send('Thank you');
  for (const tab of tabs) {
    await expect(tab.panel).toBeHidden();
    await expect(tab.userMessages.last()).toHaveText('Thank you');
  }
});

test('everything from the prompt to the approval works by keyboard', async ({ page, member: _ }) => {
  const chat = await new ChatPage(page).open();
  const tabTo = (name: string, key: string) =>
    expect(async () => {
      await page.keyboard.press(key);
      await expect(chat.button(name)).toBeFocused({ timeout: 50 });
    }).toPass({ intervals: [0] });

  await expect(chat.box).toBeFocused();
  await tabTo(SUGGESTION, 'Tab');
  await page.keyboard.press('Enter');
  await expect(chat.pendingItems).toHaveCount(1);
  await expect(chat.box).toBeFocused();

  await page.keyboard.type('And a taxi');
  await page.keyboard.press('Enter');
  await tabTo('Withdraw', 'Shift+Tab');
  await page.keyboard.press('Enter');
  await expect(chat.queue).toBeHidden();
  await expect(chat.box).toBeFocused();

  await tabTo('Approve', 'Shift+Tab');
  await page.keyboard.press('Space');
  await chat.reach('completed');
  await expect(chat.box).toBeFocused();
});

test('an admin picks the environment of a new chat, and a member cannot', async ({
  page,
  admin,
  browser,
  signIn,
  baseURL,
}) => {
  const chat = await new ChatPage(page).open();
  await expect(chat.button(SUGGESTION)).toBeVisible();
  await page.getByRole('combobox', { name: 'Environment' }).click();
  await page.getByRole('option', { name: 'Staging' }).click();
  await expect(chat.button(SUGGESTION)).toBeHidden();
  await chat.send('Hello');
  const conversationId = await chat.conversationId();
  expect((await admin.api.conversations.get.query({ conversationId })).environment).toBe('staging');
  await expect(page.locator('header').getByText('Staging')).toBeVisible();

  const context = await browser.newContext({ baseURL });
  await signIn(context, 'member');
  const theirs = await new ChatPage(await context.newPage()).open();
  await expect(theirs.page.getByRole('combobox')).toHaveCount(0);
  await expect(theirs.sidebar.getByRole('link', { name: 'Operations' })).toHaveCount(0);
  await theirs.page.goto(`/c/${conversationId}`);
  await expect(theirs.page.getByText('This conversation is not here')).toBeVisible();
  await context.close();
});

test('signing out, or losing access, leads to the sign-in page', async ({ page, context, signIn, fermata }) => {
  await page.goto('/waiting');
  await expect(page).toHaveURL('/sign-in?next=%2Fwaiting');

  await signIn(context);
  const chat = await new ChatPage(page).open();
  await chat.box.fill('A private draft');
  await page.getByRole('button', { name: /Account/ }).click();
  await page.getByRole('menuitem', { name: 'Sign out' }).click();
  await expect(page).toHaveURL(/\/sign-in$/);
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain('A private draft');

  const { userId } = await signIn(context);
  await chat.open();
  await chat.send('Hello');
  await chat.reach('completed');
  await fermata.admin.users.disable.mutate({ userId });
  await expect(page).toHaveURL(/\/sign-in/);
});
