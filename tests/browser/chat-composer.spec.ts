import { expect, test } from './chat/test';

const SEND = '**/api/trpc/runs.send*';

test('Enter sends, Shift+Enter breaks the line, and a blank message stays', async ({ chat, page }) => {
  await chat.send('  ');
  await chat.box.fill('one');
  await chat.box.press('Shift+Enter');
  await page.keyboard.type('two');
  await expect(chat.box).toHaveValue('one\ntwo');
  await expect(chat.userMessages).toHaveCount(0);
  await chat.box.press('Enter');
  await chat.reach('completed');
  expect(await chat.userMessages.allTextContents()).toEqual(['one\ntwo']);
  await expect(chat.box).toHaveValue('');
});

test('Enter never sends during an IME composition', async ({ chat, page }) => {
  const browser = await page.context().newCDPSession(page);
  await chat.box.focus();
  await browser.send('Input.imeSetComposition', { text: 'にほん', selectionStart: 3, selectionEnd: 3 });
  await browser.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Enter', windowsVirtualKeyCode: 13 });
  await browser.send('Input.insertText', { text: '日本' });
  // Safari's order: the composition has ended when its Enter arrives.
  await browser.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Enter', windowsVirtualKeyCode: 229 });
  await expect(chat.box).toHaveValue('日本');

  await chat.box.press('Enter');
  await chat.reach('completed');
  await expect(chat.userMessages).toHaveText(['日本']);
});

test('each conversation keeps its draft through a reload', async ({ chat, page }) => {
  await chat.send('Hello');
  await chat.reach('completed');
  await chat.box.fill('Half a thought');
  await chat.sidebar.getByRole('link', { name: 'New chat' }).click();
  await expect(chat.box).toHaveValue('');
  await chat.box.fill('Another');

  await page.reload();
  await expect(chat.box).toHaveValue('Another');
  await chat.sidebar.getByRole('link', { name: 'Hello' }).click();
  await expect(chat.box).toHaveValue('Half a thought');
});

test('a failed send returns to the box, and survives a reload', async ({ chat, page }) => {
  await page.route(SEND, (route) => route.abort());
  await chat.send('Do not lose me');
  await expect(page.getByRole('main').getByRole('alert')).toContainText('Not sent. The server did not answer.');
  await expect(chat.box).toHaveValue('Do not lose me');

  await page.unroute(SEND);
  await page.reload();
  await expect(chat.box).toHaveValue('Do not lose me');
  await chat.box.press('Enter');
  await chat.reach('completed');
  await expect(chat.userMessages).toHaveText(['Do not lose me']);
});

test('a send whose reply is lost is not doubled by sending it again', async ({ chat, page, member }) => {
  await page.route(SEND, async (route) => (await route.fetch(), route.abort()), { times: 1 });
  await chat.send('Pay once');
  await expect(chat.box).toHaveValue('Pay once');
  await page.reload();
  await chat.box.press('Enter');
  await chat.reach('completed');
  await expect(chat.userMessages).toHaveText(['Pay once']);
  expect((await member.api.conversations.list.query({})).items).toHaveLength(1);
});

test('a reload during a send puts the message back in the box', async ({ chat, page }) => {
  await page.route(SEND, () => {});
  await chat.send('In flight');
  await expect(chat.userMessages).toHaveText(['In flight']);
  await page.reload();
  await expect(chat.box).toHaveValue('In flight');
});

test('a message past the limit is refused with the cause, and kept', async ({ chat, page }) => {
  const text = 'word '.repeat(53_000);
  await chat.send(text);
  await expect(page.getByRole('main').getByRole('alert')).toContainText(/256|262/);
  expect(await chat.box.inputValue()).toHaveLength(text.length);
});

test('sending and copying work without the APIs that plain http lacks', async ({ chat, page }) => {
  await page.addInitScript(() => {
    Reflect.deleteProperty(Crypto.prototype, 'randomUUID');
    Reflect.deleteProperty(Navigator.prototype, 'clipboard');
    Reflect.deleteProperty(Navigator.prototype, 'locks');
    Object.defineProperty(window, 'isSecureContext', { value: false });
  });
  await page.reload();
  await chat.send('Hello');
  await chat.button('Copy answer').click();
  await chat.box.press('ControlOrMeta+v');
  await expect(chat.box).toHaveValue('Done.');
});

test('conversations can be searched, renamed and deleted, and an unseen answer is marked', async ({
  chat,
  page,
  stage,
}) => {
  const call = stage.call();
  await chat.send(`Hotel ${stage.prompt([[call]])}`);
  await chat.reach('waiting');
  await chat.sidebar.getByRole('link', { name: 'New chat' }).click();
  await expect(chat.transcript).toBeHidden();
  await chat.send('Recipes');
  await chat.reach('completed');
  const rows = chat.sidebar.getByRole('listitem');
  const unread = chat.sidebar.getByRole('img', { name: 'Unread' });

  await call.complete();
  await expect(rows.filter({ hasText: 'Hotel' }).getByRole('img', { name: 'Unread' })).toBeVisible();
  await rows.getByRole('link', { name: /Hotel/ }).click();
  await expect(chat.toolCalls).toContainText('Completed');
  await page.goBack();
  await expect(chat.userMessages).toHaveText(['Recipes']);
  await expect(unread).toHaveCount(0);

  await page.getByRole('searchbox').fill('recip');
  await expect(rows).toHaveText(['Recipes']);
  await rows.hover();
  await chat.button('Actions for Recipes').click();
  await page.getByRole('menuitem', { name: 'Rename' }).click();
  await expect(page.getByRole('textbox', { name: 'Title' })).toBeFocused();
  await page.keyboard.type('<b>Recipes</b>');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('<b>Recipes</b>');

  await expect(chat.button('Actions for <b>Recipes</b>')).toBeFocused();
  await page.keyboard.press('Enter');
  await page.getByRole('menuitem', { name: 'Delete' }).click();
  await chat.confirm('Delete');
  await expect(page).toHaveURL('/');
  await expect(page.getByText('No chat has this in its title.')).toBeVisible();
});
