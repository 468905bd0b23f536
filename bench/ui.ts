// How fast the chat is, in Chromium against the production build on loopback: `npm run bench:ui [-- --json]`.
import { randomUUID } from 'node:crypto';
import { cpus, loadavg } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium, type Page } from '@playwright/test';
import config from '../playwright.config';
import { startStage, type Stage } from '../tests/browser/chat/stage';
import { ChatPage } from '../tests/browser/pages/chat-page';

const COMPLETIONS = 100;
const MESSAGES = 2000;
const OPENINGS = 10;
const PENDING = 50;
const SENTENCE = 'The quick brown fox jumps over the lazy dog, and then it does so once more.';
const ANSWER = `## Findings\n\n${SENTENCE} **${SENTENCE}**\n\n- One \`point\`\n- Another, with [a link](https://example.com)\n\n\`\`\`ts\nconst total: number = add(1, 2);\n\`\`\`\n\n`;

type Call = ReturnType<Stage['call']>;

const results: Record<string, { samples: number; p50Ms: number; p95Ms: number; maxMs: number }> = {};

function record(name: string, samples: number[]): void {
  const sorted = samples.toSorted((a, b) => a - b);
  const at = (share: number): number => Math.round((sorted[Math.ceil(share * sorted.length) - 1] ?? NaN) * 10) / 10;
  results[name] = { samples: sorted.length, p50Ms: at(0.5), p95Ms: at(0.95), maxMs: at(1) };
}

/**
 * Runs in the page. `painted` resolves once a frame has been drawn in which one selector matches and the other does not.
 * A message posted from an animation frame is handled after that frame's paint. It is text, as tsx would rewrite a function.
 */
const PROBES = `
  const afterPaint = () => new Promise((resolve) => requestAnimationFrame(() => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(performance.now());
    port2.postMessage(0);
  }));
  window.painted = (present, absent) => new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (!document.querySelector(present) || (absent && document.querySelector(absent))) return;
      observer.disconnect();
      afterPaint().then((sinceNavigation) => resolve({ sinceNavigation, at: Date.now() }));
    });
    observer.observe(document, { subtree: true, childList: true, attributes: true });
  });
  window.opened = painted('[data-role=assistant]');
  window.keyDelays = [];
  addEventListener('keydown', ({ timeStamp }) => afterPaint().then((now) => keyDelays.push(now - timeStamp)));
`;

/** From the app's 200 to the frame that shows the call as completed and its card gone. Both read this machine's clock. */
async function timeCompletion(page: Page, call: Call): Promise<number> {
  const id = call.seen.toolCallId;
  await page.locator(`[data-tool-call-id="${id}"]`).waitFor({ state: 'attached' });
  await page.evaluate(
    `void (window.settled = painted('[data-call="${id}"][data-status=completed]', '[data-tool-call-id="${id}"]'))`,
  );
  // A person's approval meets a page at rest, at any point between two frames.
  await sleep(250 + Math.random() * 17);
  const status = await call.complete({ summary: 'Approved.' });
  const acknowledged = Date.now();
  if (status !== 200) throw new Error(`The completion got ${status}.`);
  return (await page.evaluate<{ at: number }>('settled')).at - acknowledged;
}

/** From each key press to the frame that shows it. */
async function timeTyping(chat: ChatPage): Promise<number[]> {
  await chat.box.focus();
  await chat.page.evaluate('keyDelays.length = 0');
  await chat.page.keyboard.type(SENTENCE.repeat(2), { delay: 50 });
  await chat.box.fill('');
  return chat.page.evaluate<number[]>('keyDelays');
}

/** From the start of a page load to the frame that shows the transcript. */
async function timeOpenings(chat: ChatPage, conversationId: string, cache: 'empty' | 'warm'): Promise<number[]> {
  const browser = await chat.page.context().newCDPSession(chat.page);
  const samples: number[] = [];
  while (samples.length < OPENINGS) {
    await chat.page.goto('about:blank');
    if (cache === 'empty') await browser.send('Network.clearBrowserCache');
    await chat.page.goto(`/c/${conversationId}`, { waitUntil: 'commit' });
    samples.push((await chat.page.evaluate<{ sinceNavigation: number }>('opened')).sinceNavigation);
  }
  return samples;
}

async function converse({ product: { admin } }: Stage, conversationId: string, text: string): Promise<void> {
  await admin.runs.send.mutate({ conversationId, text });
  while ((await admin.conversations.get.query({ conversationId })).run.status === 'running') await sleep(5);
}

async function measureCompletions(stage: Stage, chat: ChatPage): Promise<void> {
  const samples: number[] = [];
  while (samples.length < COMPLETIONS) {
    const calls = Array.from({ length: 20 }, () => stage.call());
    const conversationId = randomUUID();
    await converse(stage, conversationId, stage.prompt(calls.map((call) => [call])));
    await chat.open(conversationId);
    for (const call of calls) {
      while (!call.seen.token) await sleep(5);
      samples.push(await timeCompletion(chat.page, call));
    }
  }
  record('completion acknowledged → card painted', samples);
}

async function measureLongConversation(stage: Stage, chat: ChatPage): Promise<void> {
  const conversationId = randomUUID();
  const prompt = stage.prompt([], (_, stream) => stream.say(ANSWER));
  await chat.page.goto('about:blank');
  for (let count = 0; count < MESSAGES; count += 2) await converse(stage, conversationId, `${SENTENCE} ${prompt}`);

  record(`${MESSAGES} messages: open, empty cache`, await timeOpenings(chat, conversationId, 'empty'));
  record(`${MESSAGES} messages: open, warm cache`, await timeOpenings(chat, conversationId, 'warm'));
  record(`${MESSAGES} messages: key → paint`, await timeTyping(chat));
  while ((await chat.userMessages.count()) < MESSAGES / 2) {
    await chat.page.evaluate(`document.querySelector('main [data-scroller]').scrollTo(0, 0)`);
    await sleep(200);
  }
  record(`${MESSAGES} messages, all loaded: key → paint`, await timeTyping(chat));
}

async function measureManyPending(stage: Stage, chat: ChatPage): Promise<void> {
  const calls = Array.from({ length: PENDING }, (_, index) =>
    stage.call({
      data: { kind: 'approval', title: `Invoice ${index + 1}`, approve: { path: '/yes' }, decline: { path: '/no' } },
    }),
  );
  const conversationId = randomUUID();
  await converse(stage, conversationId, stage.prompt([calls]));
  record(`${PENDING} pending: open, warm cache`, await timeOpenings(chat, conversationId, 'warm'));
  await chat.pendingItems.nth(PENDING - 1).waitFor();
  record(`${PENDING} pending: key → paint`, await timeTyping(chat));
  const samples: number[] = [];
  for (const call of calls) samples.push(await timeCompletion(chat.page, call));
  record(`${PENDING} pending: completion → card painted`, samples);
}

const loadAtStart = loadavg()[0];
const stage = await startStage();
const browser = await chromium.launch(config.use?.launchOptions);
try {
  const { url, admin } = stage.product;
  const context = await browser.newContext({ baseURL: url, locale: 'en-US', viewport: { width: 1280, height: 860 } });
  await context.addInitScript(PROBES);
  const chat = new ChatPage(await context.newPage());
  await chat.page.goto((await admin.users.signInLink.mutate({})).url);
  await chat.box.waitFor();

  for (const measure of [measureCompletions, measureManyPending, measureLongConversation]) {
    console.error(`${measure.name}…`);
    await measure(stage, chat);
  }
  console.error(
    `${cpus().length} × ${cpus()[0]?.model}, Chromium ${browser.version()}, load ${loadAtStart} at the start`,
  );
  if (process.argv.includes('--json')) console.log(JSON.stringify(results));
  else console.table(results);
} finally {
  await browser.close();
  await stage.close();
}
