import { freePort } from '../../../server/free-port';
import { ChatPage } from '../pages/chat-page';
import { test as base } from '../support/test';
import { startRelay } from './relay';
import { startStage, type Stage } from './stage';

export { expect } from '@playwright/test';

type Rig = { stage: Stage; relay: Awaited<ReturnType<typeof startRelay>> };

/** Tests of the chat against a scripted model and app, through a relay. `chat` is a new member's empty chat. */
export const test = base.extend<Rig & { chat: ChatPage }, { rig: Rig }>({
  rig: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, provide) => {
      const port = await freePort();
      const relay = await startRelay(port);
      const stage = await startStage({ PORT: String(port), FERMATA_URL: relay.url });
      await provide({ stage, relay });
      relay.close();
      await stage.close();
    },
    { scope: 'worker', timeout: 120_000 },
  ],

  fermata: [
    (
      {
        rig: {
          stage: { product },
          relay,
        },
      },
      provide,
    ) =>
      provide({
        url: relay.url,
        admin: product.admin,
        restart: (signal) => product.restart(signal),
        stop: (signal) => product.stop(signal),
        start: () => product.start(),
        close: () => product.close(),
      }),
    { scope: 'worker' },
  ],

  stage: ({ rig }, provide) => provide(rig.stage),
  relay: async ({ rig }, provide) => {
    await provide(rig.relay);
    rig.relay.mend();
  },

  chat: async ({ page, member: _signedIn }, provide) => {
    const errors: Error[] = [];
    page.on('pageerror', (error) => errors.push(error));
    await provide(await new ChatPage(page).open());
    base.expect(errors).toEqual([]);
  },
});
