import type { Locator } from '@playwright/test';
import jsQR from 'jsqr';
import { gate } from '../support/until';
import { expectAccessible } from './support/accessible';
import { expect, test } from './cards/test';

const approval = { kind: 'approval', title: 'Ship it?', approve: { path: '/yes' }, decline: { path: '/no' } };
const link = { kind: 'link', title: 'Pay the invoice', purpose: 'pay', url: 'https://pay.example.test/i/7' };
const progress = { kind: 'progress', title: 'Exporting', cancel: { path: '/cancel' } };
const deviceCode = {
  kind: 'device-code',
  title: 'Pair the TV',
  code: 'WDJB-MJHT',
  verificationUrl: 'https://tv.example.test/activate',
  verificationUrlComplete: 'https://tv.example.test/activate?code=WDJB-MJHT',
};

const MARKUP = '<img src="/from-data.png" onerror="document.title=1"> **bold** ![](/from-data.png)';
const nested = (depth: number): unknown => (depth === 0 ? 'bottom' : { inner: nested(depth - 1) });

async function scan(qrCode: Locator) {
  const side = 300;
  const pixels = await qrCode.evaluate(async (svg, size) => {
    const image = new Image();
    image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}`;
    await image.decode();
    const canvas = new OffscreenCanvas(size, size).getContext('2d')!;
    canvas.drawImage(image, 0, 0, size, size);
    return canvas.getImageData(0, 0, size, size).data.join();
  }, side);
  return jsQR(Uint8ClampedArray.from(pixels.split(','), Number), side, side)?.data;
}

test.describe('buttons', () => {
  test('only the first press is sent, whichever button follows and however', async ({ installApp, start, chat }) => {
    const app = await installApp();
    const reply = gate();
    app.backend.reply = () => reply.passed.then(() => ({ status: 204 }));
    const operation = app.operation(approval);
    await start(operation.command);

    // Three presses in one task, before anything can render.
    await chat.button('Approve').evaluate((approve: HTMLElement) => {
      for (const button of [approve, approve, approve.nextElementSibling as HTMLElement]) button.click();
    });
    await expect(chat.panel.getByRole('status')).toHaveText('Sending…');
    await expect(chat.button('Decline')).toBeDisabled();
    reply.open();
    await expect(chat.panel.getByRole('status')).toContainText('Sent.');

    // The card is mounted anew, and remembers.
    await chat.sidebar.getByRole('link', { name: 'Waiting on you' }).click();
    await expect(chat.box).toBeHidden();
    await chat.page.goBack();
    await expect(chat.button('Approve', chat.panel)).toBeDisabled();
    await chat.button('Approve', chat.panel).press('Enter');

    await operation.complete();
    await chat.reach('completed');
    expect(app.requests).toMatchObject([{ method: 'POST', url: '/yes', body: `{"operationId":"${operation.id}"}` }]);
  });

  test('each kind of error is shown, and the keyboard can try again', async ({ installApp, start, chat, page }) => {
    const app = await installApp();
    const operation = app.operation(approval);
    await start(operation.command);
    const alert = chat.panel.getByRole('alert');

    app.backend.reply = () => ({ status: 403, body: { code: 'over_budget', message: 'Over <b>budget</b>' } });
    await chat.button('Approve').press('Enter');
    await expect(alert).toHaveText('Over <b>budget</b>');

    app.backend.reply = () => ({ status: 500 });
    await page.keyboard.press('Enter');
    await expect(alert).toContainText('HTTP 500');

    await page.route('**/api/apps/**', (route) => route.abort(), { times: 1 });
    await page.keyboard.press('Space');
    await expect(alert).toContainText('No reply came');

    app.backend.reply = () => operation.complete().then(() => ({}));
    await page.keyboard.press('Enter');
    await chat.reach('completed');
    expect(app.requests).toHaveLength(3);
  });

  test('a second question gets fresh buttons, and mere progress does not', async ({ installApp, start, chat }) => {
    const app = await installApp();
    const [asking, working] = [app.operation(approval), app.operation(progress)];
    await start(asking.command, working.command);
    await chat.button('Approve').click();
    await chat.button('Cancel').click();
    await expect(chat.panel.getByRole('status')).toHaveText([/^Sent/, /^Sent/]);
    await expect(chat.panel.getByRole('progressbar')).not.toHaveAttribute('aria-valuenow');

    await asking.progress({ ...approval, title: 'To production too?' });
    await working.progress({ ...progress, percent: 99.6 });
    await expect(chat.panel.getByRole('progressbar', { name: 'Exporting' })).toHaveAttribute('aria-valuenow', '99');
    await expect(chat.button('Approve')).toBeEnabled();
    await expect(chat.button('Cancel')).toBeDisabled();
  });

  test('a path that climbs stays with its own app', async ({ installApp, start, chat }) => {
    const [app, other] = [await installApp(), await installApp()];
    const path = `/../../${other.installationId}/fetch/yes`;
    await start(app.operation({ ...approval, approve: { path, label: 'Go on' } }).command);
    await chat.button('Go on').click();
    await expect(chat.panel.getByRole('status')).toContainText('Sent.');
    expect([app.requests.length, other.requests.length]).toEqual([1, 0]);
  });
});

test('a link shows the host that it really leads to', async ({ installApp, start, chat }) => {
  const app = await installApp();
  await start(app.operation({ ...link, url: 'https://аpple.test/pay', label: '\u202ehttps://apple.test' }).command);
  const card = chat.panel.locator('[data-card=link]');
  await expect(card.getByText('xn--pple-43d.test')).toBeVisible();
  await expect(card.getByRole('link')).toHaveAttribute('href', 'https://xn--pple-43d.test/pay');
  expect(await card.textContent()).not.toContain('\u202e');
});

test('a device code’s QR code scans, and is left out when it could not', async ({ installApp, start, chat }) => {
  const app = await installApp();
  const tooLong = { ...deviceCode, verificationUrlComplete: `https://tv.example.test/${'x'.repeat(9000)}` };
  await start(app.operation(deviceCode).command, app.operation(tooLong).command);
  await expect(chat.panel.getByRole('link', { name: 'tv.example.test/activate' })).toHaveCount(2);
  expect(await scan(chat.panel.getByRole('img', { name: 'QR code' }))).toBe(deviceCode.verificationUrlComplete);
});

test('any other data is plain, readable and harmless', async ({ installApp, start, chat, page }) => {
  const cases: [data: unknown, text: string | RegExp][] = [
    [undefined, 'It gave no details'],
    [null, 'It gave no details'],
    [{}, 'It gave no details'],
    ['Check your phone', /^Check your phone$/],
    [0, /^0$/],
    [false, /^false$/],
    [{ rows: [{ id: 1 }] }, /^rows\[\{"id":1\}\]$/],
    [[1, 'two'], /^1, two$/],
    [{ kind: 'approval', title: 7, approve: 'yes' }, /title7approveyes/],
    [{ kind: 'constructor', message: 'Unknown kind' }, /^Unknown kindkindconstructor$/],
    [JSON.parse('{"__proto__":"own key"}'), '__proto__own key'],
    [MARKUP, MARKUP],
    [{ [MARKUP]: MARKUP }, MARKUP + MARKUP],
    [{ ...link, url: 'javascript:document.title=1' }, 'javascript:document.title=1'],
    [{ ...link, url: 'https://bank.test@other.test/' }, 'https://bank.test@other.test/'],
    ['invoice\u202efdp.exe', /^invoicefdp\.exe$/],
    ['x'.repeat(65_534), /^x{240}…Show more$/],
    ['line\n'.repeat(9000), /^(line\s?){4}…Show more$/],
    [Object.fromEntries(Array.from({ length: 5000 }, (_, index) => [`k${index}`, index])), /k55Show all data$/],
    [nested(120), /^inner\{"inner".*…Show all data$/],
  ];
  const app = await installApp();
  const requested: string[] = [];
  page.on('request', (request) => requested.push(request.url()));
  await page.setViewportSize({ width: 360, height: 740 });
  await start(...cases.map(([data]) => app.operation(data).command));

  const cards = chat.panel.locator('[data-card=fallback]');
  await expect(cards).toHaveCount(cases.length);
  for (const [, text] of cases) await expect(cards.filter({ hasText: text }).first()).toBeVisible();
  await expect(cards.locator('a, img, b, strong')).toHaveCount(0);
  const oversized = await cards.evaluateAll((all) =>
    all
      .filter((card) => card.scrollWidth > card.clientWidth || card.clientHeight > 260)
      .map((card) => card.textContent),
  );
  expect(oversized).toEqual([]);
  expect(requested.filter((url) => url.includes('from-data'))).toEqual([]);

  await chat.button('Show all data', cards.filter({ hasText: /^inner/ })).click();
  expect(JSON.parse((await cards.locator('pre').textContent())!)).toEqual(nested(120));
  await chat.button('Show more', cards.filter({ hasText: /^xxx/ })).click();
  await expect(cards.filter({ hasText: /^x{65534}Show less$/ })).toHaveCount(1);
});

test('a web address in other data is a link', async ({ installApp, start, chat }) => {
  const app = await installApp();
  await start(app.operation({ message: 'Finish paying', checkoutUrl: `${link.url}?s=1` }).command);
  await expect(chat.panel.getByRole('link', { name: 'pay.example.test/i/7' })).toHaveAttribute(
    'href',
    `${link.url}?s=1`,
  );
});

test('the last of fifty cards can be reached and pressed', async ({ installApp, start, chat }) => {
  const app = await installApp();
  const operations = Array.from({ length: 49 }, (_, index) => app.operation([link, progress, deviceCode][index % 3]));
  const last = app.operation(approval);
  app.backend.reply = () => last.complete().then(() => ({}));
  await start(...[...operations, last].map(({ command }) => command));
  await expect(chat.panel.locator('[data-card]')).toHaveCount(50);
  await expect(chat.box).toBeInViewport();
  await chat.button('Approve').click();
  await expect(chat.pendingItems).toHaveCount(49);
});

test('every card is accessible in both themes, on a phone, and in three languages', async ({
  installApp,
  start,
  chat,
  page,
}) => {
  const app = await installApp();
  const others = [link, deviceCode, progress, { kind: 'approval', title: 'Ask a manager' }, nested(20), null];
  app.backend.reply = () => ({ status: 409, body: { message: 'Not now' } });
  await start(...[approval, ...others].map((data) => app.operation(data).command));
  await chat.button('Approve').click();
  await chat.button('Show all data').click();
  await expect(chat.panel.getByRole('alert')).toBeVisible();
  await expect(chat.panel).toContainText('Waiting for someone else to decide.');
  await expectAccessible(page);

  await chat.choosePreference('Tiếng Việt');
  await expect(chat.button('Phê duyệt')).toBeVisible();
  await chat.choosePreference('日本語');
  await expect(page.getByRole('link', { name: '支払う' })).toBeVisible();

  await page.emulateMedia({ colorScheme: 'dark' });
  await page.setViewportSize({ width: 360, height: 740 });
  await expect(page.locator('html')).toHaveClass(/dark/);
  await expectAccessible(page);
});
