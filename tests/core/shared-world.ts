import { afterAll, expect } from 'vitest';
import type { Settings } from '../support/nodes';
import { startWorld } from '../support/world';

/** One world and one app for a whole file. Whatever its tests do, every history must be one that providers accept. */
export async function sharedWorld(settings?: Settings) {
  const world = await startWorld(settings);
  afterAll(async () => {
    await world.close();
    expect(world.model.refusals).toEqual([]);
  });
  return { world, app: await world.install() };
}

export const refusal = (status: number, code: string) => ({ status, body: { code } });

export const containing = (text: string) => expect.stringContaining(text) as string;
