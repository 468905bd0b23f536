import { expect, type TestContext } from 'vitest';
import { apiClient } from '../../support/clients';
import type { Settings } from '../../support/nodes';
import { ADMIN_KEY, type Chat, startWorld } from '../../support/world';

/** A world for one test, which may run beside others. Whatever happens to it, providers must accept every history. */
export async function ownWorld({ onTestFinished }: TestContext, settings?: Settings) {
  const world = await startWorld(settings);
  onTestFinished(async () => {
    await world.close();
    expect(world.model.refusals).toEqual([]);
  });
  return { world, app: await world.install() };
}

export const adminOf = ({ url }: { url: string }) => apiClient(url, ADMIN_KEY);

export const never = () => new Promise<never>(() => {});

/** The texts of the stored model steps. */
export async function answers(chat: Chat) {
  const steps = (await chat.get()).messages.filter(({ role }) => role === 'assistant');
  return steps.flatMap(({ parts }) => parts.flatMap((part) => (part.type === 'text' ? [part.text] : [])));
}
