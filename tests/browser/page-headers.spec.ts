import { expect, test } from './support/test';

test('pages run under their content security policy without breaking it', async ({ page, admin }) => {
  const violations: string[] = [];
  page.on('console', (message) => {
    if (/Content Security Policy/i.test(message.text())) violations.push(message.text());
  });
  for (const path of ['/', '/operations', '/apps', '/settings']) {
    const response = await page.goto(path);
    expect(response?.headers()['content-security-policy']).toMatch(/script-src 'self' 'nonce-.*frame-ancestors 'none'/);
    await expect(page.getByText(admin.email).first()).toBeVisible();
  }
  expect(violations).toEqual([]);
});

test('the apps’ frame is sandboxed even when it is opened on its own', async ({ page }) => {
  await page.goto('/app-frame/frame.html');
  expect(await page.evaluate(() => window.origin)).toBe('null');
});
