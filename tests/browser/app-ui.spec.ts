import { decodeJwt } from 'jose';
import { gate } from '../support/until';
import { expect, test } from './cards/test';
import type { BridgeReply } from './cards/test-app';
import { expectAccessible } from './support/accessible';

const VIEW = '[data-surface=view]';
const PANEL = '[data-surface=panel]';

const SHOWS_ITS_PROPS = `
  import { useState } from 'react';
  function View({ toolResult }) {
    const [firstState] = useState(toolResult.state);
    return <><pre>{JSON.stringify({ firstState, ...toolResult })}</pre><input aria-label="Note" /></>;
  }
  export const surfaces = { View };`;

test.describe('a tool view', () => {
  test('is mounted once, at output-pending, and updated in place', async ({ installApp, start, chat, page }) => {
    const app = await installApp({ module: SHOWS_ITS_PROPS });
    const answer = gate();
    const operation = app.operation({ step: 1 }, answer.passed);
    const view = page.frameLocator(VIEW);
    const props = async () => JSON.parse((await view.locator('pre').textContent())!) as unknown;
    await start(operation.command);
    await expect(chat.toolCalls).toHaveAttribute('data-state', 'input-available');
    await expect(page.locator(VIEW)).toHaveCount(0);

    answer.open();
    await view.getByLabel('Note').fill('kept');
    const call = {
      firstState: 'output-pending',
      toolCallId: await chat.toolCalls.getAttribute('data-call'),
      toolName: 'wait',
      input: { key: operation.id },
      operationId: operation.id,
    };
    expect(await props()).toEqual({ ...call, state: 'output-pending', data: { step: 1 } });
    await operation.progress({ step: 2 });
    await expect.poll(props).toMatchObject({ data: { step: 2 } });
    await operation.complete({ done: true, _sota: { modelOutput: 'for the model' } });
    await chat.reach('completed');
    const result = { done: true };
    await expect.poll(props).toEqual({ ...call, state: 'output-available', data: { step: 2 }, result, output: result });
    await expect(view.getByLabel('Note')).toHaveValue('kept');
  });

  test('can ask to render before the output, and gets a failure’s text', async ({ installApp, start, page }) => {
    const app = await installApp({ module: SHOWS_ITS_PROPS, renderBeforeOutput: true });
    const answer = gate();
    const operation = app.operation(null, answer.passed);
    const props = page.frameLocator(VIEW).locator('pre');
    await start(operation.command);
    await expect(props).toContainText('"state":"input-available"');
    answer.open();
    await operation.fail({ code: 'declined', message: 'No funds' });
    await expect(props).toContainText(/"firstState":"input-.*"state":"output-error".*"errorText":"No funds"/);
  });

  test('gets results that are too large for the transcript', async ({ installApp, start, page }) => {
    const app = await installApp({
      module: `export const View = ({ toolResult }) => <p>{toolResult.result.text.length}</p>;`,
    });
    await start(app.answering({ text: 'x'.repeat(5_000_000), _sota: { modelOutput: 'long' } }));
    await expect(page.frameLocator(VIEW).locator('p')).toHaveText('5000000');
    await page.reload();
    await expect(page.frameLocator(VIEW).locator('p')).toHaveText('5000000');
  });

  test('follows its content’s height, the theme and the language', async ({
    installApp,
    start,
    chat,
    page,
    member,
  }) => {
    const app = await installApp({
      module: `
        import { useAppContext, useLocale } from '@sota/platform';
        export function View({ toolResult: { data } }) {
          const { locale, t } = useLocale();
          return <p style={{ height: data }} title={JSON.stringify(useAppContext())}>{locale}: {t('hello', { name: 'An' })}</p>;
        }`,
      styles: 'p { margin: 10px; border: 1px solid var(--primary); }',
      locales: { en: { hello: 'Hello {name}' }, vi: { hello: 'Chào {name}' } },
    });
    const operation = app.operation(100);
    const text = page.frameLocator(VIEW).locator('p');
    await start(operation.command);
    await expect(page.locator(VIEW)).toHaveCSS('height', '120px');
    await operation.progress(5000);
    await expect(page.locator(VIEW)).toHaveCSS('height', '900px');
    await operation.progress(30);
    await expect(page.locator(VIEW)).toHaveCSS('height', '50px');

    const { organizationId, workspaceId } = await member.api.session.me.query();
    await expect(text).toHaveAttribute('title', JSON.stringify({ appId: app.appId, organizationId, workspaceId }));

    for (const colorScheme of ['dark', 'light'] as const) {
      await page.emulateMedia({ colorScheme });
      await expect(page.locator('html')).toHaveClass(new RegExp(colorScheme));
      await expect(text).toHaveCSS('color', await page.evaluate(() => getComputedStyle(document.body).color));
    }
    await expect(text).toHaveText('en: Hello An');
    await expectAccessible(page);
    await chat.choosePreference('Tiếng Việt');
    await expect(text).toHaveText('vi: Chào An');
    await chat.choosePreference('日本語');
    await expect(text).toHaveText('ja: Hello An');
  });

  test('may come from a bundle with chunks, and with imports that only its pages use', async ({
    installApp,
    start,
    page,
  }) => {
    const app = await installApp({
      module: `
        import React, * as all from 'react';
        import { createPortal, flushSync } from 'react-dom';
        import { useAuth } from '@sota/core/hooks';
        import { ChatInput } from '@sota/core/components';
        export const Page = () => <ChatInput user={useAuth()} />;
        export const greeting = 'import "react" stays text';
        const Lazy = React.lazy(() => import('./chunks/lazy.js'));
        export const View = () => <all.Suspense>{[createPortal, flushSync, all.useId].map((f) => typeof f).join()}<Lazy /></all.Suspense>;`,
      files: { 'ui/chunks/lazy.js': 'import{greeting as g}from"../app.js";export default()=>` ${g}`' },
    });
    await start(app.operation().command);
    await expect(
      page.frameLocator(VIEW).getByText('function,function,function import "react" stays text'),
    ).toBeVisible();
  });

  test('can submit a form, offer a download and open a link', async ({ installApp, start, page, context }) => {
    const app = await installApp({
      module: `
        export function View({ toolResult: { data } }) {
          function save(event) {
            event.preventDefault();
            const href = URL.createObjectURL(new Blob(['notes']));
            Object.assign(document.createElement('a'), { href, download: 'notes.txt' }).click();
          }
          return <form onSubmit={save}><button>Save</button><a href={data}>Help</a></form>;
        }`,
    });
    await start(app.operation(`${app.url}/help`).command);
    const view = page.frameLocator(VIEW);
    const [download] = await Promise.all([page.waitForEvent('download'), view.getByText('Save').click()]);
    expect(download.suggestedFilename()).toBe('notes.txt');
    const [tab] = await Promise.all([context.waitForEvent('page'), view.getByText('Help').click()]);
    await expect(tab).toHaveURL(`${app.url}/help`);
    await expect(view.getByText('Save')).toBeVisible();
  });

  test('starts only near the screen in a long transcript', async ({ installApp, start, chat, page }) => {
    const app = await installApp({
      module: `export const View = ({ toolResult }) => <h2>View {toolResult.result}</h2>;`,
    });
    await start(...Array.from({ length: 120 }, (_, index) => app.answering(index)));
    await chat.reach('completed');
    await page.reload();
    const viewOf = (call: typeof chat.toolCalls) => call.frameLocator(VIEW).getByRole('heading');
    await chat.toolCalls.last().scrollIntoViewIfNeeded();
    await expect(viewOf(chat.toolCalls.last())).toHaveText('View 119');
    expect(await page.locator(VIEW).count()).toBeLessThan(35);

    await chat.transcript.press('Home');
    await expect(viewOf(chat.toolCalls.first())).toHaveText('View 0');
    expect(await page.locator(VIEW).count()).toBeLessThan(60);
  });
});

test('useAppFetch behaves like fetch', async ({ installApp, start, page, member }) => {
  const app = await installApp({
    module: `
      import { useAppFetch } from '@sota/platform';
      export function View() {
        window.appFetch = useAppFetch();
        return <p>Ready</p>;
      }`,
  });
  const replies: Record<string, BridgeReply> = {
    '/teapot?q=1': { status: 418, body: { brewed: '茶' } },
    '/empty': { status: 204 },
  };
  app.backend.reply = ({ url }) => (url === '/slow' ? gate().passed.then(() => ({})) : (replies[url] ?? {}));
  await start(app.operation().command);

  const seen = await page
    .frameLocator(VIEW)
    .getByText('Ready')
    .evaluate(async () => {
      const { appFetch } = window as unknown as { appFetch: typeof fetch };
      const rejection = (request: Promise<unknown>) => request.catch((error: unknown) => (error as Error).name);
      const teapot = await appFetch('/teapot?q=1');
      const form = new FormData();
      form.set('file', new Blob(['bytes']), 'a.txt');
      await appFetch('/form', { method: 'POST', body: form });
      await appFetch('/params', {
        method: 'put',
        body: new URLSearchParams({ a: 'é' }),
        headers: { 'Idempotency-Key': 'k' },
      });
      return {
        teapot: [
          teapot instanceof Response,
          teapot.ok,
          teapot.status,
          teapot.headers.get('content-type'),
          (await teapot.json()) as unknown,
        ],
        empty: (await appFetch('/empty', { method: 'DELETE' })).status,
        abortedBefore: await rejection(appFetch('/never', { signal: AbortSignal.abort() })),
        abortedDuring: await rejection(appFetch('/slow', { signal: AbortSignal.timeout(50) })),
        getWithBody: await rejection(appFetch('/never', { body: 'x' })),
      };
    });
  expect(seen).toEqual({
    teapot: [true, false, 418, 'application/json', { brewed: '茶' }],
    empty: 204,
    abortedBefore: 'AbortError',
    abortedDuring: 'TimeoutError',
    getWithBody: 'TypeError',
  });
  const [first, form, params] = app.requests;
  expect(decodeJwt(first!.headers.authorization!.slice('Bearer '.length))).toMatchObject({
    sub: member.userId,
    scp: ['app:http'],
  });
  expect(first!.headers.cookie).toBeUndefined();
  expect(form!.body).toContain(`--${form!.headers['content-type']!.split('boundary=')[1]}\r\n`);
  expect(params).toMatchObject({ method: 'PUT', body: 'a=%C3%A9', headers: { 'idempotency-key': 'k' } });
  expect(app.requests.map(({ url }) => url)).not.toContain('/never');
});

test.describe('a composer panel', () => {
  test('takes no room until it renders something, and edits the draft', async ({ installApp, chat, page }) => {
    const boxTop = async () => (await chat.box.boundingBox())!.y;
    await chat.open();
    const topWithoutPanel = await boxTop();
    await installApp({
      surfaces: ['Panel'],
      module: `
        import { useComposer } from '@sota/core/hooks';
        const content = [{ kind: 'text', text: '[' }, { kind: 'app-reference', fallbackText: 'x]' }];
        export function Panel() {
          const { value, content: [{ text }], applyEdit } = useComposer((composer) => composer);
          document.title = 'rendered';
          if (!value) return null;
          const edit = (mode) => <button key={mode} onClick={() => applyEdit({ mode, content })}>{mode}</button>;
          return <><output>{text}</output>{['replace', 'append', 'insert-at-cursor'].map(edit)}</>;
        }`,
    });
    await chat.open();
    const panel = page.frameLocator(PANEL);
    await expect.poll(() => panel.locator('html').evaluate(() => document.title)).toBe('rendered');
    expect(await boxTop()).toBe(topWithoutPanel);

    await chat.box.fill('ab');
    await expect(panel.getByRole('status')).toHaveText('ab');
    await chat.box.press('ArrowLeft');
    for (const [mode, draft] of [
      ['insert-at-cursor', 'a[x]b'],
      ['append', 'a[x]b[x]'],
      ['replace', '[x]'],
    ] as const) {
      await panel.getByRole('button', { name: mode }).click();
      await expect(chat.box).toHaveValue(draft);
      await expect(panel.getByRole('status')).toHaveText(draft);
    }
    await chat.box.press('ControlOrMeta+z');
    await expect(chat.box).toHaveValue('a[x]b[x]');

    await chat.box.clear();
    await expect(page.locator(PANEL)).toBeHidden();
    await expect.poll(boxTop).toBe(topWithoutPanel);
  });

  test('can select new objects without looping', async ({ installApp, start, chat, page }) => {
    const app = await installApp({
      surfaces: ['Panel'],
      module: `
        import { useComposer } from '@sota/core/hooks';
        import { useEffect, useState } from 'react';
        export function Panel() {
          const items = useComposer((composer) => composer.pendingToolResults.map(({ data }) => ({ data })));
          const { value } = useComposer((composer) => ({ value: composer.value }));
          const [history, setHistory] = useState([]);
          useEffect(() => { if (items.length > 0) setHistory((past) => [...past, items[0].data]); }, [items]);
          return <p>{history.join()} / {value}</p>;
        }`,
    });
    const operation = app.operation('first');
    const text = page.frameLocator(PANEL).locator('p');
    await start(operation.command);
    await expect(text).toHaveText('first /');
    await chat.box.pressSequentially('typed');
    await operation.progress('second');
    await expect(text).toHaveText('first,second / typed');
  });
});
