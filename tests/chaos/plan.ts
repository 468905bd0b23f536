import fc from 'fast-check';

const upTo = (max: number) => fc.noBias(fc.integer({ min: 0, max }));

const callPlan = fc.record({
  /** `early` completes before the tool has answered. `immediate` does not defer at all. */
  manner: fc.constantFrom('once', 'once', 'duplicated', 'conflicting', 'early', 'immediate'),
  status: fc.constantFrom('completed', 'completed', 'failed'),
  usesJobToken: fc.boolean(),
  answerMs: upTo(150),
  workMs: upTo(300),
});

const conversationPlan = fc.record({
  steps: fc.array(fc.array(callPlan, { minLength: 1, maxLength: 6 }), { minLength: 1, maxLength: 3 }),
  thinkMs: upTo(400),
  /** What the user does as the first completion leaves the app, or `afterMs` later. */
  interruption: fc.constantFrom('none', 'none', 'none', 'stop', 'steer'),
  afterMs: fc.oneof(fc.constant(0), upTo(600)),
});

export const FAULT_KINDS = [
  'freeze',
  'kill -9',
  'database crash',
  'database restart',
  'kill -9 of both',
  'SIGTERM',
] as const;

type Generated<Arbitrary> = Arbitrary extends fc.Arbitrary<infer Value> ? Value : never;
export type CallPlan = Generated<typeof callPlan>;
export type ConversationPlan = Generated<typeof conversationPlan>;
export type Fault = { kind: (typeof FAULT_KINDS)[number]; node: number; calmMs: number; outageMs: number };

export const planConversations = (seed: number, count: number) =>
  fc.sample(fc.noBias(conversationPlan), { seed, numRuns: count });

/** Each round has every one of `kinds`, in an order of its own. */
export function planFaults(seed: number, rounds: number, kinds: Fault['kind'][]): Fault[] {
  const orders = fc.sample(fc.shuffledSubarray(kinds, { minLength: kinds.length }), { seed, numRuns: rounds }).flat();
  const timing = fc.record({ node: upTo(1), calmMs: upTo(1500), outageMs: upTo(2500) });
  return fc
    .sample(timing, { seed, numRuns: orders.length })
    .map((details, index) => ({ ...details, kind: orders[index]! }));
}
