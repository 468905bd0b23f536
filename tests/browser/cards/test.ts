import { ChatPage } from '../pages/chat-page';
import { test as base } from '../support/test';
import { startTestApp, type AppOptions, type TestApp } from './test-app';

export { expect } from '@playwright/test';

type Fixtures = {
  /** Installs an app for the length of the test. */
  installApp: (options?: AppOptions) => Promise<TestApp>;
  /** A new member's chat, not yet opened. */
  chat: ChatPage;
  /** Opens a new conversation, and sends these commands as one message. */
  start: (...commands: string[]) => Promise<void>;
};

export const test = base.extend<Fixtures>({
  installApp: async ({ fermata }, provide) => {
    const apps: TestApp[] = [];
    await provide(async (options = {}) => {
      const app = await startTestApp(fermata, options);
      apps.push(app);
      return app;
    });
    for (const app of apps) await app.close();
  },

  chat: ({ page, member: _signedIn }, provide) => provide(new ChatPage(page)),

  start: ({ chat }, provide) =>
    provide(async (...commands) => {
      await chat.open();
      await chat.send(commands.join('\n'));
    }),
});
