// `npm run chaos [-- --short] [--seed n]`. docs/reliability.md describes the method.
import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import pLimit from 'p-limit';
import { startMockApp } from '../support/mock-app';
import { startMockModel } from '../support/mock-model';
import { callsSentTwice, endedCalls, type Ending, lostOutcomes, stepsStoredTwice, stuckRuns, toolParts } from './audit';
import { createBalancer } from './balancer';
import { startCluster } from './cluster';
import { FAULT_KINDS, planConversations, planFaults } from './plan';
import { play, type Stage, type Story, TOOL_DESCRIPTION } from './story';

const { values: options } = parseArgs({
  options: { short: { type: 'boolean' }, seed: { type: 'string', default: '1' } },
});
const seed = Number(options.seed);
if (!Number.isInteger(seed)) throw new Error('--seed must be a whole number.');

const ADMIN_KEY = 'admin-key-for-chaos-0123456789abcdef';
const USERS = 20;
const MAX_CONVERSATIONS = 10_000;
const MAX_LOAD_MS = 20 * 60_000;
/** Well under a delegated token's life, so that expiry cannot free a stuck run and hide it. */
const SETTLE_MS = 45_000;
const minOperations = options.short ? 300 : 5000;
const faults = options.short ? planFaults(seed, 1, FAULT_KINDS.slice(0, 4)) : planFaults(seed, 6, [...FAULT_KINDS]);

const startedAt = Date.now();
const say = (line: string) => console.log(`${((Date.now() - startedAt) / 1000).toFixed(0).padStart(4)} s  ${line}`);

const [model, backend] = await Promise.all([startMockModel(), startMockApp()]);
const cluster = await startCluster({
  FERMATA_SECRET: 'secret-for-chaos-0123456789abcdef0123',
  FERMATA_ADMIN_KEY: ADMIN_KEY,
  FERMATA_MODEL: 'openai-compatible/mock',
  FERMATA_MODEL_URL: `${model.url}/v1`,
  FERMATA_LOG_LEVEL: 'warn',
});
const ending = new AbortController();
cluster.crashed.addEventListener('abort', () => ending.abort(cluster.crashed.reason));
// Left behind, a frozen node would stay for good.
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => ending.abort(new Error(`Ended by ${signal}.`)));
setMaxListeners(0, ending.signal);
const balancer = createBalancer(cluster.urls, ADMIN_KEY, ending.signal);
const background = new Set<Promise<unknown>>();
const stage: Stage = {
  balancer,
  model,
  backend,
  thawed: cluster.thawed,
  ended: ending.signal,
  inBackground(work) {
    background.add(work);
    work.then(
      () => background.delete(work),
      (error: unknown) => ending.signal.aborted || balancer.surprises.push(String(error)),
    );
  },
};

const stories: Story[] = [];
const deferrals = () =>
  stories.flatMap(({ calls }) => calls).filter(({ plan, deliveries }) => plan.manner !== 'immediate' && deliveries[0]);

async function installApp() {
  const manifest = {
    appId: 'bank',
    version: '1.0.0',
    coreToolGrants: ['core.app-operations.complete', 'core.tokens.issueJobCallback'].map((tool) => ({
      tool,
      scope: 'write',
    })),
    contributes: {
      tools: [{ name: 'pay', description: TOOL_DESCRIPTION, route: 'POST /pay', inputSchema: { type: 'object' } }],
      events: [{ eventType: 'app-operation.ended', route: 'POST /events' }],
    },
    service: { baseUrl: backend.url },
  };
  await balancer.mutate('apps.install', { manifest: JSON.stringify(manifest) });
}

async function loadAndHurt() {
  const plans = planConversations(seed, options.short ? MAX_CONVERSATIONS / 5 : MAX_CONVERSATIONS);
  let isEnough = false;
  const users = Array.from({ length: USERS }, async () => {
    while (!isEnough && plans.length > 0) await play(stage, plans.pop()!, stories);
  });
  users.forEach(stage.inBackground);
  for (const [index, fault] of faults.entries()) {
    // Each fault must find work under way.
    const before = stories.length;
    while (hasTime() && stories.length < before + USERS) await sleep(50);
    await sleep(fault.calmMs);
    say(`fault ${index + 1} of ${faults.length}: ${fault.kind} (${deferrals().length} deferrals so far)`);
    await cluster.inflict(fault);
  }
  // Some deferrals are cut off before they become operations.
  while (deferrals().length < minOperations * 1.2 && hasTime()) await sleep(500);
  isEnough = true;
}

function hasTime() {
  ending.signal.throwIfAborted();
  return Date.now() - startedAt < MAX_LOAD_MS;
}

/** Reads every conversation, and again those that have yet to end, until all is quiet or the time is up. */
async function settle() {
  const deadline = Date.now() + SETTLE_MS;
  while (background.size > 0 && Date.now() < deadline) await sleep(100);
  const limit = pLimit(8);
  const read = async (story: Story): Promise<Ending> => {
    const { conversationId } = story;
    for (;;) {
      ending.signal.throwIfAborted();
      const wasQuiet = background.size === 0;
      const view = (await limit(() => balancer.query('conversations.get', { conversationId }))) as Ending['view'];
      if ((wasQuiet && stuckRuns({ story, view }).length === 0) || Date.now() > deadline) return { story, view };
      await sleep(500);
    }
  };
  const endings = await Promise.all(stories.map(read));
  const untold = new Set(endings.flatMap(endedCalls));
  for (const noticesDue = Date.now() + SETTLE_MS; ; await sleep(200)) {
    for (const { toolCallId } of backend.notices) untold.delete(toolCallId);
    if (untold.size === 0 || Date.now() > noticesDue) return { endings, untold: [...untold] };
  }
}

async function run() {
  const watchdog = setTimeout(() => ending.abort(), MAX_LOAD_MS + 3 * SETTLE_MS);
  try {
    await installApp();
    await loadAndHurt();
    say('letting the runs finish');
    return await settle();
  } finally {
    clearTimeout(watchdog);
    ending.abort();
    await cluster.close();
    model.close();
    backend.close();
  }
}

const { endings, untold } = await run();
const parts = endings.flatMap(toolParts);
const operations = parts.filter(({ operationId }) => operationId).length;
const findings = {
  'acknowledged outcomes lost': endings.flatMap(lostOutcomes),
  'tool calls sent twice': endings.flatMap(callsSentTwice),
  'steps stored twice': endings.flatMap(stepsStoredTwice),
  'runs stuck': endings.flatMap(stuckRuns),
  'histories that a provider would refuse': model.refusals,
  'notices lost': untold,
  'replies outside the protocol': balancer.surprises,
  'errors logged by a node': cluster.errors,
};
const coverage = {
  seed,
  faults: faults.length,
  conversations: stories.length,
  operations,
  'completed three times at once': deferrals().filter(({ plan }) => plan.manner === 'duplicated').length,
  'completed with two outcomes at once': deferrals().filter(({ plan }) => plan.manner === 'conflicting').length,
  'calls cancelled by a stop or a steer': parts.filter(({ status }) => status === 'cancelled').length,
  'calls interrupted by a fault': parts.filter(({ endReason }) => endReason === 'interrupted').length,
  'late outcomes': parts.filter(({ lateOutcome }) => lateOutcome).length,
};

const row = (name: string, count: number) => console.log(`${name.padEnd(42)}${String(count).padStart(7)}`);
say('done\n');
for (const [name, count] of Object.entries(coverage)) row(name, count);
console.log();
for (const [name, found] of Object.entries(findings)) row(name, found.length);

const broken = Object.entries(findings).filter(([, found]) => found.length > 0);
for (const [name, found] of broken) console.error(`\n${name}, for example:\n${found.slice(0, 3).join('\n')}`);
if (operations < minOperations) console.error(`\nThere were fewer than ${minOperations} operations.`);
process.exitCode = broken.length > 0 || operations < minOperations ? 1 : 0;
