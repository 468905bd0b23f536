import fc from 'fast-check';
import { expect, it } from 'vitest';
import type { Outcome, RunStatus } from '../../server/conversations/types';
import { sharedWorld } from '../core/shared-world';
import { query } from '../support/database';
import { resultsIn } from '../support/mock-model';
import type { Chat, TestCall } from '../support/world';

type Operation = { status: string; data: number; outcome?: Outcome; endReason?: string; lateOutcome?: Outcome };

/** The reference. The model defers each of `sizes` calls in turn, and then answers. */
class Reference {
  readonly operations: Operation[] = [];
  run: RunStatus = 'completed';
  steps = 0;
  modelRequests = 0;

  constructor(readonly sizes: number[]) {}

  step() {
    const size = this.sizes[this.steps] ?? 0;
    this.modelRequests++;
    if (size > 0) this.steps++;
    this.operations.push(...Array.from({ length: size }, () => ({ status: 'pending', data: 0 })));
    this.run = size > 0 ? 'waiting' : 'completed';
  }

  settle(operation: Operation, change: Partial<Operation>) {
    if (operation.status !== 'pending') return;
    Object.assign(operation, change);
    if (this.operations.every(({ status }) => status !== 'pending')) this.step();
  }

  cancelAll(endReason: string) {
    for (const each of this.operations)
      if (each.status === 'pending') Object.assign(each, { status: 'cancelled', endReason });
  }
}

type Real = { chat: Chat; calls: TestCall[] };

const { world, app } = await sharedWorld();
const { installationId } = app;

const refusalOf = ({ status, endReason }: Operation) => (endReason ? `operation_${status}` : 'app_operation_conflict');

async function expectAgreement(reference: Reference, { chat, calls }: Real) {
  await chat.reach(reference.run);
  const parts = (await chat.toolParts()).map(({ status, data, endReason, lateOutcome, result, error }) => {
    const outcome = status === 'completed' ? { status, result } : status === 'failed' ? { status, error } : undefined;
    return { status, data, outcome, endReason, lateOutcome };
  });
  expect(parts).toEqual(reference.operations);
  expect(chat.requests).toHaveLength(reference.modelRequests);
  expect(calls.map(({ invocations }) => invocations.length)).toEqual(
    calls.map((_call, at) => Number(at < parts.length)),
  );
  for (const [at, text] of resultsIn(chat.requests.at(-1)).entries()) {
    const operation = reference.operations[at]!;
    const { outcome } = operation;
    if (!outcome) expect(text).toContain(refusalOf(operation));
    else expect(JSON.parse(text)).toEqual(outcome.status === 'completed' ? outcome.result : { error: outcome.error });
  }
}

function command(
  name: string,
  act: (reference: Reference, real: Real) => Promise<void>,
): fc.AsyncCommand<Reference, Real> {
  return {
    check: () => true,
    run: (reference, real) => act(reference, real).then(() => expectAgreement(reference, real)),
    toString: () => name,
  };
}

/** A command on one of the latest operations, whatever its state. */
function onOperation<Value>(
  name: string,
  values: fc.Arbitrary<Value>,
  act: (reference: Reference, operation: Operation, call: TestCall, value: Value) => Promise<void>,
) {
  return fc.tuple(fc.nat(3), values).map(([back, value]) =>
    command(`${name}(${back} back, ${JSON.stringify(value)})`, (reference, { calls }) => {
      const at = Math.max(0, reference.operations.length - 1 - back);
      return act(reference, reference.operations[at]!, calls[at]!, value);
    }),
  );
}

// With so few outcomes, a second completion is often a retry and often a conflict.
const outcomes = fc.constantFrom<Outcome>(
  { status: 'completed', result: 1 },
  { status: 'completed', result: 2 },
  { status: 'failed', error: 1 },
);

const complete = onOperation('complete', outcomes, async (reference, operation, call, outcome) => {
  const { body } = await call.complete(outcome);
  if (operation.status === 'pending') expect(body).toMatchObject({ status: outcome.status, replayed: false });
  else if (operation.outcome === outcome) expect(body).toMatchObject({ status: outcome.status, replayed: true });
  else expect(body).toMatchObject({ status: operation.status, code: refusalOf(operation) });
  if (operation.endReason) operation.lateOutcome ??= outcome;
  reference.settle(operation, { status: outcome.status, outcome });
});

const progress = onOperation('progress', fc.nat(99), async (_reference, operation, call, data) => {
  const isPending = operation.status === 'pending';
  expect((await call.progress({ data })).body).toMatchObject(isPending ? { data } : { code: refusalOf(operation) });
  if (isPending) operation.data = data;
});

const dismiss = onOperation('dismiss', fc.constant(null), async (reference, operation, { operationId }) => {
  const reply = await world.admin.operations.cancel.mutate({ installationId, operationId });
  expect(reply).toEqual({ cancelled: operation.status === 'pending' });
  reference.settle(operation, { status: 'cancelled', endReason: 'dismissed' });
});

const expire = onOperation('expire', fc.constant(null), async (reference, operation, call) => {
  const passDeadline = `UPDATE tool_calls SET deadline_at = now() - interval '1 s', expires_at = now() - interval '1 s'
                        WHERE operation_id = $1`;
  await query(world.settings.DATABASE_URL, passDeadline, [call.operationId]);
  reference.settle(operation, { status: 'expired', endReason: 'deadline' });
  expect((await call.status()).body.status).toBe(operation.status);
});

const stop = command('stop', async (reference, { chat }) => {
  expect(await chat.stop()).toEqual({ stopped: reference.run === 'waiting' });
  reference.cancelAll('stopped');
  if (reference.run === 'waiting') reference.run = 'stopped';
});

// With no live run, it starts one.
const steer = command('steer', async (reference, { chat }) => {
  expect(await chat.send('Change of plan.', { whenBusy: 'steer' })).toMatchObject({
    steered: reference.run === 'waiting',
  });
  reference.cancelAll('steered');
  reference.step();
});

it('agrees with a reference state machine after every command', async () => {
  const stepSizes = fc.array(fc.integer({ min: 1, max: 3 }), { minLength: 2, maxLength: 5 });
  const commands = [complete, complete, complete, progress, dismiss, expire, fc.constant(stop), fc.constant(steer)];
  const property = fc.asyncProperty(stepSizes, fc.commands(commands, { maxCommands: 24, size: 'max' }), (sizes, run) =>
    fc.asyncModelRun(async () => {
      const steps = sizes.map((length) => Array.from({ length }, () => app.call({ data: 0 })));
      const [model, real] = [new Reference(sizes), { chat: await world.chat(steps), calls: steps.flat() }];
      model.step();
      await expectAgreement(model, real);
      return { model, real };
    }, run),
  );
  await fc.assert(property, { seed: 20_270_102, numRuns: 20 });
});
