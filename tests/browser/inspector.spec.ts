import { randomUUID } from 'node:crypto';
import AxeBuilder from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import { rest } from '../support/clients';
import { defer, type Invocation, startMockApp } from '../support/mock-app';
import { until } from '../support/until';
import { test as base, expect } from './support/test';

type Operation = { toolCallId: string; complete: (body: unknown, id?: string) => Promise<unknown> };
type Shop = { appId: string; notices: unknown[]; defer(operationId: string): Promise<Operation> };

/** An app of the test's own, whose tool the demo model calls on request. */
const test = base.extend<{ shop: Shop }>({
  shop: async ({ fermata, admin }, provide) => {
    const backend = await startMockApp();
    const appId = `shop-${randomUUID().slice(0, 4)}`;
    const tool = { name: `charge-${appId}`, description: 'Charges.', route: 'POST /charge' };
    const manifest = JSON.stringify({
      appId,
      version: '1.0.0',
      service: { baseUrl: backend.url },
      coreToolGrants: ['core.app-operations.complete', 'core.tokens.issueJobCallback'].map((tool) => ({
        tool,
        scope: 'write',
      })),
      contributes: {
        tools: [{ ...tool, inputSchema: { type: 'object' }, outputSchema: { type: 'object', required: ['receipt'] } }],
        events: [{ eventType: 'app-operation.ended', route: 'POST /events' }],
      },
    });
    const { installationId } = await admin.api.apps.install.mutate({ manifest });

    await provide({
      appId,
      notices: backend.notices,
      async defer(operationId) {
        const key = randomUUID();
        const sent = new Promise<Invocation>((resolve) =>
          backend.handlers.set(
            key,
            (invocation) => (resolve(invocation), defer({ operationId, data: { amount: 29 } })),
          ),
        );
        await admin.api.runs.send.mutate({ conversationId: randomUUID(), text: `/call ${tool.name} {"key":"${key}"}` });
        const { token, context } = await sent;
        await rest(fermata.url, '/v1/tokens/job-callback', { token, body: { jobId: `job-${key}` } });
        const { toolCallId } = context;
        await until('the deferral', async () => (await admin.api.operations.inspect.query({ toolCallId })).deferredAt);
        return {
          toolCallId,
          complete: (body, id = operationId) =>
            rest(fermata.url, `/v1/app-operations/${encodeURIComponent(id)}/complete`, { token, body }),
        };
      },
    });
    await admin.api.apps.uninstall.mutate({ installationId });
    backend.close();
  },
});

const rows = (page: Page) => page.getByRole('region', { name: 'Operations' }).getByRole('link');
const detail = (page: Page) => page.getByRole('complementary', { name: 'Operation detail' });
const diagnosis = (page: Page) => page.getByRole('status', { name: 'Diagnosis' });

async function choose(page: Page, filter: string, option: string) {
  await page.getByRole('combobox', { name: filter, exact: true }).click();
  await page.getByRole('option', { name: option, exact: true }).click();
}

test('a mistyped id is found and explained, and the detail follows the completion', async ({ page, shop, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  const payment = await shop.defer("pay/<b>8f31</b>'s");
  await payment.complete({ status: 'completed' }, `typo-${shop.appId}`);

  await page.goto('/operations');
  await page.getByRole('searchbox', { name: 'Search by id' }).fill(`typo-${shop.appId}`);
  await expect(page).toHaveURL(/q=typo/);
  await expect(rows(page)).toHaveText([/Pending.*pay\/<b>8f31<\/b>'s.*app_operation_not_found/]);
  await rows(page).click();
  await expect(diagnosis(page)).toContainText('refused with 404 app_operation_not_found');

  await page.getByRole('button', { name: 'Copy as curl' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Copy', exact: true }).click();
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toMatch(/pay%2F%3Cb%3E8f31.*\$JOB_TOKEN/s);
  await page.keyboard.press('Escape');

  await payment.complete('{"status":"completed","result":{"id":9007199254740993}}');
  await expect(diagnosis(page)).toHaveText('The app completed it.');
  await expect(page.getByRole('region', { name: 'Result' })).toContainText('"id": 9007199254740993');
  await expect(detail(page)).toContainText(/does not match.*receipt/);
  await expect(page.getByRole('region', { name: 'Run' })).toContainText('Model step 2');

  await page.reload();
  await expect(diagnosis(page)).toHaveText('The app completed it.');
  await expect(page.getByRole('searchbox', { name: 'Search by id' })).toHaveValue(`typo-${shop.appId}`);
});

test('the list is live until it is paused, and its filters are in the URL', async ({ page, shop }) => {
  const first = await shop.defer('first');
  await page.goto('/operations');
  await choose(page, 'App', shop.appId);
  await shop.defer('second');
  await expect(rows(page)).toHaveText([/second/, /first/]);
  await expect(page.getByRole('group', { name: 'Pending' }).getByRole('paragraph').first()).toHaveText('2');

  await rows(page).last().click();
  await page.getByRole('button', { name: 'Pause' }).click();
  await first.complete({ status: 'failed', error: 'Declined' });
  // The detail stays live, and polls no faster than the list would.
  await expect(diagnosis(page)).toContainText('Declined');
  await expect(rows(page).last()).toContainText('Pending');
  await page.getByRole('button', { name: 'Resume' }).click();
  await expect(rows(page).last()).toContainText('Failed');

  await choose(page, 'Status', 'Failed');
  await expect(page).toHaveURL(new RegExp(`app=${shop.appId}.*status=failed`));
  await expect(rows(page)).toHaveText([/first/]);
  await page.goBack();
  await expect(rows(page)).toHaveCount(2);

  await choose(page, 'Time', 'Between…');
  await page.getByLabel('To', { exact: true }).fill('2020-01-01T00:00');
  await expect(page.getByText('Nothing found')).toBeVisible();
});

test('it pages by cursor and works by keyboard', async ({ page, shop }) => {
  for (let number = 1; number <= 52; number++) await shop.defer(`order-${number}`);
  await page.goto(`/operations?app=${shop.appId}`);
  await expect(rows(page)).toHaveCount(50);
  await page.getByRole('button', { name: 'Older', exact: true }).click();
  await expect(rows(page)).toHaveText([/order-2/, /order-1/]);
  await page.getByRole('button', { name: 'Newer' }).click();
  await expect(rows(page)).toHaveCount(50);

  for (const [key, number] of Object.entries({ j: 52, ArrowDown: 51, k: 52 })) {
    await page.keyboard.press(key);
    await expect(detail(page).getByRole('heading', { level: 2 })).toHaveText(`order-${number}`);
  }
  await page.keyboard.press('Escape');
  await expect(detail(page)).toBeHidden();
  await expect(rows(page).first()).toBeFocused();
  await page.keyboard.press('/');
  await page.keyboard.type('order-52');
  await expect(rows(page)).toHaveText([/order-52/]);
});

test('an admin cancels an operation and resends its notice', async ({ page, shop }) => {
  const { toolCallId } = await shop.defer('stuck');
  await page.goto(`/operations?call=${toolCallId}`);
  await detail(page).getByRole('button', { name: 'Cancel' }).click();
  await page.getByRole('button', { name: 'Cancel operation' }).click();
  await expect(diagnosis(page)).toContainText('dismissed');
  await expect(page.getByRole('region', { name: 'Timeline' })).toContainText('Notice delivered');
  await page.getByRole('button', { name: 'Resend notice' }).click();
  await expect.poll(() => shop.notices).toHaveLength(2);
});

test('an outcome of nearly 8 MiB can be read to its end', async ({ page, shop }) => {
  const { toolCallId, complete } = await shop.defer('huge');
  await complete({ status: 'completed', result: { receipt: Array(4_000_000).fill(1), last: 'the end' } });
  await page.goto(`/operations?call=${toolCallId}`);
  const result = page.getByRole('region', { name: 'Result' });
  await result.getByRole('button', { name: 'Load all 7.6 MiB' }).click();
  await result.getByRole('slider').press('End');
  await expect(result).toContainText('"last": "the end"');
});

test('it fits wide and narrow screens, with no serious accessibility finding', async ({ page, shop }) => {
  const [long] = [await shop.defer('長'.repeat(200)), await shop.defer('short')];
  await long.complete({ status: 'done' });
  await long.complete({ status: 'completed', result: { ok: true } });
  for (const [width, colorScheme, query] of [
    [1440, 'light', `call=${long.toolCallId}`],
    [1440, 'dark', `call=${long.toolCallId}`],
    [360, 'light', `call=${long.toolCallId}`],
    [360, 'dark', `app=${shop.appId}`],
  ] as const) {
    await page.setViewportSize({ width, height: 800 });
    await page.emulateMedia({ colorScheme });
    await page.goto(`/operations?${query}`);
    await expect(query.startsWith('call') ? diagnosis(page) : rows(page).first()).toBeVisible();
    const { violations } = await new AxeBuilder({ page }).analyze();
    expect(violations.filter(({ impact }) => impact === 'serious' || impact === 'critical')).toEqual([]);
    const overflowing = await page
      .locator('main .overflow-y-auto')
      .evaluateAll((panes) => panes.filter((pane) => pane.scrollWidth > pane.clientWidth).length);
    expect(overflowing).toBe(0);
  }
});

test('a member is told that the page is for admins', async ({ page, member: _member }) => {
  await page.goto('/operations');
  await expect(page.getByRole('heading', { name: 'For admins' })).toBeVisible();
});
