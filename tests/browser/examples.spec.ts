import type { Locator } from '@playwright/test';
import { suggestions } from '../../examples/suggestions';
import { expect, test } from './cards/test';
import type { ChatPage } from './pages/chat-page';

async function suggest(chat: ChatPage, id: string) {
  const { title } = suggestions.find((suggestion) => suggestion.id === id)!;
  await chat.open();
  await chat.page.getByRole('button', { name: title.en }).click();
}

async function follow(link: Locator) {
  const [tab] = await Promise.all([link.page().context().waitForEvent('page'), link.click()]);
  return tab;
}

async function expectAnswer(chat: ChatPage, words: string) {
  await chat.reach('completed');
  await expect(chat.steps.last()).toContainText(words);
  await expect(chat.pendingItems).toHaveCount(0);
}

for (const [button, verdict] of [
  ['Approve', 'approved'],
  ['Decline', 'declined'],
] as const) {
  test(`an expense is ${verdict}`, async ({ chat }) => {
    await suggest(chat, 'expense');
    await expect(chat.panel.getByRole('definition')).toHaveText(['Team dinner', '$240.00']);
    await chat.button(button, chat.panel).click();
    await expectAnswer(chat, `Team dinner ($240.00) was ${verdict}`);
  });
}

test('a sign-in on the app’s page resumes the run', async ({ chat }) => {
  await suggest(chat, 'login');
  const tab = await follow(chat.panel.getByRole('link', { name: 'Sign in' }));
  expect(await tab.evaluate(() => window.opener as unknown)).toBeNull();
  await tab.getByRole('textbox').fill('ada');
  await tab.getByRole('button', { name: 'Sign in' }).click();
  await expectAnswer(chat, 'Calendar is connected as ada');
});

for (const [button, status, answer] of [
  ['Pay $29.00', 'completed', 'Paid $29.00 for Pro plan'],
  ['Simulate a declined card', 'failed', 'The card was declined'],
] as const) {
  test(`a checkout ends ${status}, once`, async ({ chat }) => {
    await suggest(chat, 'payment');
    const tab = await follow(chat.panel.getByRole('link', { name: 'Pay' }));
    await tab.getByRole('button', { name: button }).click();
    await expectAnswer(chat, answer);
    await expect(chat.toolCalls).toHaveAttribute('data-status', status);
    await expect(chat.steps).toHaveCount(2);
  });
}

test('a device is paired with the copied code', async ({ chat, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await suggest(chat, 'pairing');
  await chat.button('Copy code').click();
  await expect(chat.panel.getByText('Copied')).toBeAttached();
  const code = await chat.page.evaluate(() => navigator.clipboard.readText());
  await expect(chat.panel.getByText(code, { exact: true })).toBeVisible();

  const tab = await follow(chat.panel.getByRole('link'));
  await tab.getByLabel('Code').fill(code);
  await tab.getByRole('button', { name: 'Pair' }).click();
  await expectAnswer(chat, 'Living room TV is paired');
});

test('a report shows its progress and finishes by itself', async ({ chat }) => {
  await suggest(chat, 'report');
  await expect(chat.panel.getByRole('progressbar')).toHaveAttribute('aria-valuenow', /^[1-9]/);
  await expectAnswer(chat, 'Quarterly sales report is ready');
});

test('three waits in one step give one answer', async ({ chat }) => {
  await suggest(chat, 'parallel');
  await expect(chat.panel).toContainText('1 of 3 settled');
  await chat.button('Approve').click();
  await expect(chat.panel).toContainText('2 of 3 settled');
  const tab = await follow(chat.panel.getByRole('link', { name: 'Pay' }));
  await tab.getByRole('button', { name: 'Pay $180.00' }).click();
  for (const words of ['was approved', 'Paid $180.00', 'Travel report is ready']) await expectAnswer(chat, words);
});

test('a time is booked in the app’s own view, which is still there after a reload', async ({ chat, page }) => {
  await suggest(chat, 'booking');
  const view = page.frameLocator('[data-surface=time-picker]');
  await view.getByRole('button', { name: '13:30' }).click();
  await expectAnswer(chat, 'Design review is booked for 13:30');
  await expect(view.getByText('Booked for 13:30')).toBeVisible();
  await expect(page.locator('[data-surface=other-times]')).toBeHidden();

  await page.reload();
  await expect(view.getByText('Booked for 13:30')).toBeVisible();
});

test('the booking app’s panel turns the times down and starts the next message', async ({ chat, page }) => {
  await suggest(chat, 'booking');
  await page.frameLocator('[data-surface=other-times]').getByRole('button', { name: 'None of these times' }).click();
  await expectAnswer(chat, 'None of the times suits');
  await expect(chat.box).toHaveValue('Suggest other times for: Design review');
  await expect(chat.box).toBeFocused();
});
