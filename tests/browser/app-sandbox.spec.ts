import type { Page } from '@playwright/test';
import { expect, test } from './cards/test';

const VIEW = '[data-surface=view]';
const FAILED = 'This app’s own view could not be shown.';
const approval = { kind: 'approval', title: 'Ship it?', approve: { path: '/yes' } };

/** A view that runs `code` when it is clicked, and shows the result as JSON. */
const running = (code: string) => `
  import { useAppFetch } from '@sota/platform';
  import { useState } from 'react';
  const attempt = async (action) => { try { return await action(); } catch (error) { return error.name; } };
  export function View({ toolResult: { data } }) {
    const appFetch = useAppFetch();
    const [result, setResult] = useState();
    const run = async () => { ${code} };
    return <><button onClick={() => run().then(setResult)}>Run</button>{result && <pre>{JSON.stringify(result)}</pre>}</>;
  }`;

async function run(page: Page) {
  const view = page.frameLocator(VIEW);
  await view.getByRole('button', { name: 'Run' }).click();
  return JSON.parse((await view.locator('pre').textContent())!) as unknown;
}

test('a module cannot use the session, the network or the page', async ({
  installApp,
  start,
  page,
  context,
  fermata,
}) => {
  const app = await installApp({
    module: running(`
      const loads = (tag, src) => new Promise((resolve) => document.head.append(
        Object.assign(document.createElement(tag), { src, onload: () => resolve(true), onerror: () => resolve(false) })));
      window.open(data.fermata + '/settings');
      return {
        origin: window.origin,
        cookie: await attempt(() => document.cookie),
        storage: await attempt(() => localStorage.length),
        page: await attempt(() => parent.document.title),
        navigation: await attempt(() => (top.location.href = data.app + '/top')),
        session: await attempt(() => fetch(data.fermata + '/api/trpc/session.me', { credentials: 'include', mode: 'no-cors' })),
        network: await attempt(() => fetch(data.app + '/direct', { mode: 'no-cors' })),
        image: await loads('img', data.app + '/image'),
        script: await loads('script', data.app + '/script'),
        evaluate: await attempt(() => new Function('return 1')()),
      };`),
  });
  await start(app.operation({ fermata: fermata.url, app: app.url }).command);
  expect(await run(page)).toEqual({
    origin: 'null',
    cookie: 'SecurityError',
    storage: 'SecurityError',
    page: 'SecurityError',
    navigation: 'SecurityError',
    session: 'TypeError',
    network: 'TypeError',
    image: false,
    script: false,
    evaluate: 'EvalError',
  });
  expect(app.requests).toEqual([]);
  expect(context.pages()).toHaveLength(1);
});

test('appFetch reaches its own bridge, whatever path it is given', async ({ installApp, start, page, fermata }) => {
  const other = await installApp();
  const app = await installApp({
    module: running(`
      const statusOf = (path) => attempt(async () => (await appFetch(path, { headers: { authorization: 'Bearer x' } })).status);
      return Promise.all(data.map(statusOf));`),
  });
  const outcomes = {
    '/../../../trpc/session.me': 200,
    [`../../${other.installationId}/fetch/x`]: 200,
    [`/%2e%2e/%2E%2e/${other.installationId}/fetch/x`]: 200,
    '\\..\\..\\..\\trpc\\session.me': 200,
    '/..%2f..%2f..%2ftrpc/session.me': 'TypeError',
    [`${fermata.url}/api/trpc/session.me`]: 'TypeError',
    [other.url.replace('http:', '')]: 'TypeError',
    '/tools/wait': 403,
  };
  await start(app.operation(Object.keys(outcomes)).command);
  expect(await run(page)).toEqual(Object.values(outcomes));
  expect([app.requests.length, other.requests.length]).toEqual([4, 0]);
});

/** Keeps the frame's port in `window.port`, and all that the page sends over it in `window.heard`. */
const LISTENS_IN = `
  window.heard = [];
  const post = MessagePort.prototype.postMessage;
  MessagePort.prototype.postMessage = function (message) {
    if (message?.type && !window.port) {
      window.port = this;
      this.addEventListener('message', ({ data }) => heard.push(data));
    }
    return post.call(this, message);
  };`;

test('a panel is sent only its own app’s items in this conversation', async ({ installApp, start, chat, page }) => {
  const other = await installApp();
  const app = await installApp({
    surfaces: ['Panel'],
    module: `
      import { useComposer } from '@sota/core/hooks';
      ${LISTENS_IN}
      export const Panel = () => <p>Items: {useComposer((composer) => composer.pendingToolResults).map(({ data }) => data).join()}</p>;`,
  });
  await start(app.operation('secret of another conversation').command);
  await chat.reach('waiting');

  const [own, theirs] = [app.operation('own'), other.operation('secret of another app')];
  await start(own.command, theirs.command);
  const items = page.frameLocator('[data-surface=panel]').locator('p');
  await expect(chat.pendingItems).toHaveCount(2);
  await expect(items).toHaveText('Items: own');
  await theirs.progress('secret, changed');
  await own.progress('own, changed');
  await expect(items).toHaveText('Items: own, changed');
  const heard = await items.evaluate(() => JSON.stringify((window as unknown as { heard: unknown }).heard));
  expect(heard).toContain('own, changed');
  expect(heard).not.toContain('secret');
});

test('the page ignores malformed messages, and a view’s edits to the draft', async ({
  installApp,
  start,
  chat,
  page,
}) => {
  const app = await installApp({
    module:
      LISTENS_IN +
      running(`
        const edit = { type: 'edit', edit: { mode: 'replace', text: 'from a view' } };
        for (const message of [null, 'x', { type: 'rendered', height: '9px' }, { type: 'fetch', id: 1 }, edit, { type: 'focus' }]) {
          port.postMessage(message);
          parent.postMessage(message, '*');
        }
        return { status: (await appFetch('/still-served')).status };`),
  });
  const errors: Error[] = [];
  page.on('pageerror', (error) => errors.push(error));
  await start(app.operation().command);
  expect(await run(page)).toEqual({ status: 200 });
  await expect(chat.box).toHaveValue('');
  await expect(chat.box).not.toBeFocused();
  expect(errors).toEqual([]);
});

test('the runtime is sandboxed even when it is opened by itself', async ({ page }) => {
  await page.goto('/app-frame/frame.html');
  expect(await page.evaluate(() => window.origin)).toBe('null');
});

test.describe('falls back to the built-in card, which still works:', () => {
  const faults: Record<string, [module: string, cause: RegExp]> = {
    'a module that throws as it loads': [`throw new Error('at load');`, /at load/],
    'a module without the export': [`export const Other = () => null;`, /exports no "View"/],
    'a module that never finishes loading': [`await new Promise(() => {}); export const View = () => null;`, /in time/],
    'a view that throws as it renders': [`export function View() { throw new Error('in render'); }`, /in render/],
    'a view that uses a component that Fermata lacks': [
      `import { ChatInput } from '@sota/core/components'; export const View = () => <ChatInput />;`,
      /does not provide "ChatInput"/,
    ],
    'a view that asks for the composer': [
      `import { useComposer } from '@sota/core/hooks'; export const View = () => useComposer((composer) => composer.value);`,
      /only in a composer-panel/,
    ],
    'a view that throws later': [
      `export function View() { setTimeout(() => { throw new Error('in a timer'); }); return 'Hello'; }`,
      /in a timer/,
    ],
    'a frame that reloads itself': [`export function View() { location.reload(); return 'Hello'; }`, /navigated away/],
    'a frame that heads for its app’s own page': [
      `export function View({ toolResult }) { location.href = toolResult.data.description; return 'Hello'; }`,
      /navigated away/,
    ],
  };

  for (const [name, [module, cause]] of Object.entries(faults)) {
    test(name, async ({ installApp, start, chat, page }) => {
      const app = await installApp({ module });
      const operation = app.operation({ ...approval, description: `${app.url}/page` });
      app.backend.reply = () => operation.complete({ summary: 'Shipped.' }).then(() => ({}));
      await start(operation.command);
      await expect(chat.toolCalls.getByText(FAILED)).toHaveAttribute('title', cause, { timeout: 30_000 });
      await expect(page.locator(VIEW)).toHaveCount(0);
      await chat.button('Approve').click();
      await expect(chat.toolCalls).toContainText('Shipped.');
      expect(app.requests.map(({ url }) => url)).toEqual(['/yes']);
    });
  }
});

test('a view that gets stuck on an update gives way to the outcome', async ({ installApp, start, chat, page }) => {
  const app = await installApp({
    module: `
      export function View({ toolResult }) {
        for (const end = Date.now() + 13_000; toolResult.result && Date.now() < end; );
        return <p>Waiting</p>;
      }`,
  });
  const operation = app.operation();
  await start(operation.command);
  await expect(page.frameLocator(VIEW).getByText('Waiting')).toBeVisible();
  await operation.complete({ summary: 'Shipped.' });
  await expect(chat.toolCalls).toContainText(`Shipped.${FAILED}`, { timeout: 30_000 });
});

test('a view that could not be loaded can be tried again', async ({ installApp, start, chat, page }) => {
  const app = await installApp({ module: `export const View = () => <p>Loaded</p>;` });
  await page.route('**/apps.assets*', (route) => route.abort());
  await start(app.operation().command);
  await expect(chat.toolCalls).toContainText(FAILED);
  await page.unrouteAll();
  await chat.button('Try again').click();
  await expect(page.frameLocator(VIEW).getByText('Loaded')).toBeVisible();
});

test('a broken panel disappears, and an upgrade brings it back', async ({ installApp, chat, page }) => {
  const app = await installApp({
    surfaces: ['Panel'],
    module: `export function Panel() { throw new Error('broken'); }`,
  });
  const reported = page.waitForEvent('console', (message) =>
    message.text().includes(`${app.appId} failed: Error: broken`),
  );
  await chat.open();
  await reported;
  await expect(page.locator('[data-surface=panel]')).toHaveCount(0);

  await app.upgrade({ surfaces: ['Panel'], module: `export const Panel = () => <p>Mended</p>;` });
  await expect(async () => {
    await page.evaluate(() => window.dispatchEvent(new Event('visibilitychange')));
    await expect(page.frameLocator('[data-surface=panel]').getByText('Mended')).toBeVisible({ timeout: 1000 });
  }).toPass();
});
