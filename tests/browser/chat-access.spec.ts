import { AxeBuilder } from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import { expect, test } from './chat/test';

// Colours are measured at rest, not half way through a fade.
test.use({ contextOptions: { reducedMotion: 'reduce' } });

async function expectAccessible(page: Page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
}

const MARKDOWN =
  '## Notes\n\n- [x] `done`\n\n> A [link](https://example.com)\n\n| a |\n|---|\n| 1 |\n\n```js\nconst a = f("b", 1); // c\n```\n';

for (const colorScheme of ['light', 'dark'] as const) {
  test(`axe finds nothing serious in ${colorScheme}`, async ({ chat, stage, page }) => {
    test.slow();
    await page.emulateMedia({ colorScheme });
    await expect(page.locator('html')).toHaveClass(colorScheme);
    await expectAccessible(page);

    const [done, failed, expired, late, waiting] = ['Done', 'Failed', 'Expired', 'Late', 'Waiting'].map((title) =>
      stage.call({ title }),
    );
    await chat.send(
      stage.prompt([[done!, failed!, expired!, late!, waiting!]], (count, { say }) => count === 1 && say(MARKDOWN)),
    );
    await chat.reach('waiting');
    await Promise.all([done!.complete('Fine'), failed!.fail('Broken'), expired!.progress({ expiresInSeconds: 0.1 })]);
    await expect(chat.pendingItems).toHaveCount(2);
    await chat.button('Dismiss').first().click();
    await expectAccessible(page);
    await chat.confirm('Dismiss');
    await expect(chat.pendingItems).toHaveCount(1);
    await late!.complete();
    await chat.send('Queued');
    await chat.button('Details').first().click();
    await expect(chat.toolCalls.nth(3)).toContainText('Finished after you stopped');
    await expectAccessible(page);

    await chat.sidebar.getByRole('link', { name: /Waiting on you/ }).click();
    await page.getByRole('button', { name: /Account/ }).click();
    await expect(page).toHaveTitle(/Waiting on you/);
    await expectAccessible(page);

    expect((await page.goto('/no-such-page'))?.status()).toBe(404);
    await expect(page.getByRole('link', { name: 'Back to chat' })).toBeVisible();
    await expectAccessible(page);
  });
}

test('the theme, the language and a folded sidebar are chosen once and kept', async ({ chat, stage, page }) => {
  await chat.send(stage.prompt([[stage.call(), stage.call()]]));
  await expect(chat.panel).toContainText('0 of 2 settled');
  const html = page.locator('html');

  await chat.choosePreference('Dark');
  await chat.choosePreference('Tiếng Việt');
  await expect(html).toHaveAttribute('lang', 'vi');
  await expect(page.getByRole('region', { name: 'Đang chờ' })).toContainText(/Đã xong 0\/2.*còn 7 ngày/);

  await chat.choosePreference('日本語');
  await chat.button('サイドバー').click();
  await page.reload();
  await expect(html).toHaveAttribute('lang', 'ja');
  await expect(html).toHaveClass('dark');
  await expect(page.getByRole('region', { name: '待機中' })).toContainText(/2件中0件が終了.*残り7\s?日/);
  await expect(page.getByRole('navigation')).toBeHidden();
});

test.describe('on a phone set to Vietnamese', () => {
  test.use({ locale: 'vi-VN', viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true });

  test('the page speaks it, fits, and keeps its sidebar in a sheet', async ({ page, stage, member: _ }) => {
    await page.goto('/');
    const box = page.getByRole('textbox', { name: 'Tin nhắn' });
    await box.fill(stage.prompt([[1, 2, 3, 4].map(() => stage.call({ title: 'long'.repeat(40) }))]));
    await page.getByRole('button', { name: 'Gửi', exact: true }).tap();
    await expect(page.getByRole('region', { name: 'Đang chờ' })).toContainText('Đã xong 0/4');
    await expect(box).toBeInViewport({ ratio: 1 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

    await page.getByRole('button', { name: 'Mở thanh bên' }).tap();
    await expect(page.getByRole('dialog')).toBeFocused();
    await expectAccessible(page);
    await page.getByRole('link', { name: /Đang chờ bạn/ }).tap();
    await expect(page.getByRole('dialog')).toBeHidden();
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('Đang chờ bạn');
  });
});
