import { randomUUID } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Page } from '@playwright/test';
import { startBackend } from '../apps/backend';
import { FILES, MANIFEST } from '../apps/sample';
import { expectAccessible } from './support/accessible';
import { expect, test as base } from './support/test';

/** The sample app under a name of its own, with a backend that defers every call. */
async function createApp(folder: string) {
  const deferral = () => JSON.stringify({ _sota: { deferredToolResult: { operationId: randomUUID() } } });
  const backend = await startBackend((response) => response.end(deferral()));
  const appId = `library-${randomUUID().slice(0, 6)}`;
  const manifest = MANIFEST.replace('appId: library', `appId: ${appId}`)
    .replace('Thư viện', `${appId} <b>`)
    .replaceAll(/https?:\/\/[\w.:]+/g, backend.url);
  async function write(files: Record<string, string>) {
    for (const [path, text] of Object.entries(files)) {
      await mkdir(dirname(join(folder, path)), { recursive: true });
      await writeFile(join(folder, path), text);
    }
  }
  await write({
    ...FILES,
    'manifest.yaml': `\uFEFF${manifest}publisher: us\n`.replaceAll('\n', '\r\n'),
    'ui/app.js': `${FILES['ui/app.js']} import('./chunks/map.js');`,
    'ui/chunks/map.js': 'export const floorPlan = 1;',
    '.env': 'KEY=private-value',
  });
  return { appId, name: `${appId} <b>`, folder, manifest, backend, write };
}

const test = base.extend<{ app: Awaited<ReturnType<typeof createApp>> }>({
  app: async ({ admin, page }, provide, testInfo) => {
    // Playwright starts to intercept choosers a moment after the first listener is added.
    page.on('filechooser', () => {});
    const app = await createApp(testInfo.outputPath('Thư viện (2)'));
    await provide(app);
    const installed = (await admin.api.apps.list.query()).filter(({ appId }) => appId === app.appId);
    for (const { installationId } of installed) await admin.api.apps.uninstall.mutate({ installationId });
    await app.backend.close();
  },
});

/** The folder button has the focus when the dialog opens. */
async function chooseFolder(page: Page, folder: string) {
  await expect(page.getByRole('button', { name: /choose a folder/i })).toBeFocused();
  const chooser = page.waitForEvent('filechooser');
  await page.keyboard.press('Enter');
  await (await chooser).setFiles(folder);
}

test('an admin reviews and installs a folder by keyboard, and only the named files are sent', async ({ page, app }) => {
  const sent: string[] = [];
  page.on('request', (request) => sent.push(request.postData() ?? ''));
  await page.goto('/apps');
  await page.getByRole('button', { name: 'Install an app' }).press('Enter');
  await chooseFolder(page, app.folder);
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('Keep a conversation waiting');
  await expect(dialog).toContainText('publisher is ignored');
  await expect(dialog).toContainText('Search the shelves.');
  await expectAccessible(page);

  await dialog.getByRole('combobox', { name: 'Environment' }).press('Enter');
  await page.getByRole('option', { name: 'Staging' }).press('Enter');
  const confirm = dialog.getByRole('button', { name: 'Install in staging' });
  await expect(confirm).toBeEnabled();
  await confirm.press('Enter');

  const card = page.getByRole('region', { name: 'Staging' }).getByRole('article', { name: app.name });
  await expect(card).toContainText('Healthy');
  await expect(page.getByRole('button', { name: 'Install an app' })).toBeFocused();
  await card.getByRole('button', { name: /2 tools, 2 grants/ }).press('Enter');
  await expect(card).toContainText('up to 90 days');
  expect(sent.join()).toContain('Three books at a time');
  expect(sent.join()).toContain('floorPlan');
  expect(sent.join()).not.toContain('private-value');
  await page.emulateMedia({ colorScheme: 'dark' });
  await expect(page.locator('html')).toHaveClass(/dark/);
  await expectAccessible(page);

  app.backend.answer = (response) => response.writeHead(503).end();
  await page.reload();
  await expect(card).toContainText('answered with status 503');
});

test('an upgrade shows its problems, and then what it changes', async ({ page, app, admin }) => {
  await admin.api.apps.install.mutate({ manifest: app.manifest, files: FILES });
  await page.goto('/apps');
  await page.getByRole('button', { name: `Upgrade ${app.name}` }).click();
  const dialog = page.getByRole('dialog');
  const confirm = dialog.getByRole('button', { name: 'Upgrade in production' });

  await chooseFolder(page, join(app.folder, 'ui'));
  await expect(dialog.getByRole('alert')).toContainText('ui has no manifest.yaml');
  await app.write({ 'manifest.yaml': app.manifest.replace('abort', 'stop') });
  await chooseFolder(page, app.folder);
  await expect(dialog.getByRole('alert')).toContainText(
    'Line 18: contributes.tools[0].failure_mode must be skip or abort.',
  );
  await expect(confirm).toBeDisabled();

  await app.write({ 'manifest.yaml': app.manifest.replace('2.1.0', '2.2.0').replace('books.search', 'find') });
  await chooseFolder(page, app.folder);
  const changes = dialog
    .getByRole('group', { name: 'Changes from the installed version, 2.1.0' })
    .getByRole('listitem');
  await expect(changes).toHaveText([/Added\s*tool find/, /Removed\s*tool books.search/]);
  await confirm.click();
  await expect(page.getByRole('article', { name: app.name })).toContainText('2.2.0');
});

test('an uninstall says how many operations it cancels, and cancels them', async ({ page, app, admin }) => {
  await admin.api.apps.install.mutate({ manifest: app.manifest, files: FILES });
  await page.goto('/apps');
  const card = page.getByRole('article', { name: app.name });
  await expect(card).toBeVisible();
  const statuses = async () =>
    (await admin.api.operations.list.query({ appId: app.appId })).items.map(({ status }) => status);
  for (const title of ['Kiều', 'Genji']) {
    await admin.api.runs.send.mutate({
      conversationId: randomUUID(),
      text: `/call ${app.appId}/reserve {"title":"${title}"}`,
    });
  }
  await expect.poll(statuses).toEqual(['pending', 'pending']);

  await card.getByRole('button', { name: /^Uninstall/ }).press('Enter');
  const dialog = page.getByRole('alertdialog');
  await expect(dialog).toContainText('This cancels 2 pending operations');
  await expect(dialog.getByRole('button', { name: 'Keep it' })).toBeFocused();
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'Uninstall' }).press('Enter');
  await expect(page.getByText(`${app.name} was uninstalled`)).toBeVisible();
  await expect(card).toHaveCount(0);
  await expect(page.getByRole('button', { name: 'Install an app' })).toBeFocused();
  expect(await statuses()).toEqual(['cancelled', 'cancelled']);
});

test('a bridge address does not open as a page', async ({ page, app, admin }) => {
  const { installationId } = await admin.api.apps.install.mutate({ manifest: app.manifest, files: FILES });
  const response = await page.goto(`/api/apps/${installationId}/fetch/page`);
  expect(await response?.json()).toMatchObject({ code: 'fetch_only' });
  expect(app.backend.requests).toEqual([]);
});

test('a member is told that the page is for admins', async ({ page, member: _signedIn }) => {
  await page.goto('/apps');
  await expect(page.getByRole('heading', { name: 'For admins' })).toBeVisible();
});
