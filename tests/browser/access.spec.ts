import { randomUUID } from 'node:crypto';
import type { Page } from '@playwright/test';
import { apiClient } from '../platform/support/product';
import { expectAccessible } from './support/accessible';
import { startFermata } from './support/fermata';
import { expect, test } from './support/test';

const PASSWORD = 'correct horse battery';

const newEmail = () => `${randomUUID().slice(0, 8)}@example.com`;
const alert = (page: Page) => page.getByRole('main').getByRole('alert');
const accountMenu = (page: Page) => page.getByRole('button', { name: /^Account/ });

async function signOut(page: Page) {
  await accountMenu(page).click();
  await page.getByRole('menuitem', { name: 'Sign out' }).click();
  await expect(page).toHaveURL(/sign-in/);
}

async function typeCredentials(page: Page, email: string, password: string) {
  await page.getByLabel('Email').fill(email);
  await page.getByLabel('Password').fill(password);
  await page.keyboard.press('Enter');
}

test('the first admin lands in the chat, sets a password, and signs in with it', async ({ page }) => {
  // A Fermata of its own, since this test gives the first admin an email.
  const fermata = await startFermata();
  try {
    const { url } = await fermata.admin.users.signInLink.mutate();
    const token = new URL(url).hash.slice('#token='.length);
    const addresses: string[] = [];
    page.on('request', (request) => addresses.push(request.url().split('#')[0]!, request.headers().referer ?? ''));
    await page.goto(url);
    await expect(accountMenu(page)).toContainText('admin@localhost');
    await expect(page).toHaveURL(`${fermata.url}/`);
    expect(addresses.join()).not.toContain(token);

    await page.goto(url);
    await expect(alert(page)).toContainText('already been used');
    await page.getByRole('button', { name: 'Continue as admin@localhost' }).click();
    await page.getByRole('link', { name: 'Settings' }).click();
    await expect(page.getByText('You came in by a link')).toBeVisible();
    await page.getByLabel('Email', { exact: true }).fill('owner@example.com');
    await page.getByLabel('New password').fill(PASSWORD);
    await page.keyboard.press('Enter');
    await expect(accountMenu(page)).toContainText('owner@example.com');
    await expect(page.getByLabel('New password')).toBeEmpty();

    await signOut(page);
    await typeCredentials(page, 'owner@example.com', 'not the password');
    await expect(alert(page)).toHaveText('The email or the password is wrong.');
    await expectAccessible(page);
    await typeCredentials(page, 'owner@example.com', PASSWORD);
    await expect(accountMenu(page)).toContainText('owner@example.com');
  } finally {
    await fermata.close();
  }
});

test('an invite survives a preview, and its owner returns to the page they asked for', async ({ page, fermata }) => {
  const email = newEmail();
  const { inviteUrl } = await fermata.admin.users.create.mutate({ email, role: 'member' });
  await page.goto(inviteUrl);
  await expect(page.getByLabel('Email')).toHaveValue(email);
  await page.reload();
  await expect(page.getByLabel('New password')).toBeFocused();
  await expectAccessible(page);
  await page.keyboard.type(`${PASSWORD}\n`);
  await signOut(page);

  await page.goto('/settings?from=test');
  await typeCredentials(page, email, PASSWORD);
  await expect(page).toHaveURL('/settings?from=test');
  await expect(page.getByRole('region', { name: 'API keys' })).toBeVisible();
  await expect(page.getByRole('region', { name: 'People' })).toHaveCount(0);

  await page.goto('/sign-in?next=//127.0.0.1:1/');
  await typeCredentials(page, email, PASSWORD);
  await expect(page).toHaveURL('/');
});

test('a key is shown once, works, and is revoked, all by keyboard', async ({ page, member, fermata }) => {
  await page.goto('/settings');
  await page.getByLabel('Key name').fill('<b>script</b>');
  await page.keyboard.press('Enter');
  await expect(page.getByLabel('New API key')).toBeFocused();
  const key = await page.getByLabel('New API key').inputValue();
  const api = apiClient(fermata.url, key);
  expect(await api.session.me.query()).toMatchObject({ email: member.email });
  await expectAccessible(page);

  await page.reload();
  await page.getByRole('button', { name: 'Revoke <b>script</b>' }).press('Enter');
  expect(await page.content()).not.toContain(key);
  await page.getByRole('alertdialog').getByRole('button', { name: 'Revoke' }).press('Enter');
  await expect(page.getByText('<b>script</b>')).toHaveCount(0);
  await expect(page.getByLabel('Key name')).toBeFocused();
  await expect(api.session.me.query()).rejects.toMatchObject({ data: { code: 'UNAUTHORIZED' } });
});

test('an admin invites, promotes and disables someone, whose open page follows', async ({ page, admin, browser }) => {
  const email = `0-${newEmail()}`;
  await page.goto('/settings');
  await page.getByLabel('Invite someone').fill(admin.email);
  await page.keyboard.press('Enter');
  await expect(alert(page)).toContainText('already has an account');
  await page.getByLabel('Invite someone').fill(email);
  await page.keyboard.press('Enter');
  const firstLink = await page.getByLabel('Sign-in link').inputValue();
  const row = page.getByRole('listitem').filter({ hasText: email });
  await expect(row).toContainText('Invited');
  await expectAccessible(page);

  async function choose(action: string) {
    await row.getByRole('button').press('Enter');
    await page.getByRole('menuitem', { name: action }).press('Enter');
  }
  await choose('New sign-in link');
  const newLink = page.getByRole('dialog').getByLabel('Sign-in link');
  await expect(newLink).toBeFocused();
  const secondLink = await newLink.inputValue();
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  await expect(row.getByRole('button')).toBeFocused();

  const theirs = await browser.newPage();
  await theirs.goto(firstLink);
  await expect(alert(theirs)).toContainText('a newer one may have replaced it');
  await theirs.goto(secondLink);
  await theirs.getByRole('button', { name: 'Continue without a password' }).click();
  await expect(accountMenu(theirs)).toContainText(email);
  await expect(theirs.getByRole('link', { name: 'Operations' })).toHaveCount(0);

  await choose('Make admin');
  await page.getByRole('alertdialog').getByRole('button', { name: 'Make admin' }).click();
  await expect(theirs.getByRole('link', { name: 'Operations' })).toBeVisible();
  // The dialog hands the focus back as it goes, which would close a menu that was opened before then.
  await expect(row.getByRole('button')).toBeFocused();

  await choose('Disable');
  await page.getByRole('alertdialog').getByRole('button', { name: 'Disable' }).click();
  await expect(row).toContainText('Disabled');
  await expect(theirs).toHaveURL(/sign-in/);
  await theirs.close();
});

for (const [locale, title, settings] of [
  ['vi-VN', 'Đăng nhập vào Fermata', 'Khóa API'],
  ['ja-JP', 'Fermata にログイン', 'API キー'],
] as const) {
  test.describe(locale, () => {
    test.use({ locale, colorScheme: 'dark', viewport: { width: 360, height: 740 } });

    test('the pages are translated and fit a phone', async ({ page, context, signIn }) => {
      await page.goto('/sign-in');
      await expect(page.getByRole('heading', { name: title })).toBeVisible();
      await signIn(context, 'admin');
      await page.goto('/settings');
      await expect(page.getByRole('region', { name: settings }).getByRole('listitem')).toBeVisible();
      for (const region of await page.getByRole('main').getByRole('region').all()) {
        expect(await region.evaluate((card) => card.scrollWidth - card.clientWidth)).toBe(0);
      }
      await expectAccessible(page);
    });
  });
}
