import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { defineConfig } from '@playwright/test';

const { CHROMIUM_PATH, PATH = '', CI, FERMATA_TEST_URL, FERMATA_TEST_DEV_PORT } = process.env;

/** Undefined leaves it to Playwright, which looks for a browser of its own. */
function findChromium(): string | undefined {
  const names = ['chromium', 'chromium-browser', 'google-chrome'];
  return CHROMIUM_PATH ?? names.flatMap((name) => PATH.split(delimiter).map((dir) => join(dir, name))).find(existsSync);
}

// In development, Next compiles each page when it is first asked for.
const patience = FERMATA_TEST_URL || FERMATA_TEST_DEV_PORT ? 4 : 1;

export default defineConfig({
  testDir: 'tests/browser',
  testMatch: '*.spec.ts',
  // Each worker runs a whole Fermata beside its browser.
  workers: 1,
  forbidOnly: Boolean(CI),
  reporter: 'list',
  timeout: 60_000 * patience,
  expect: { timeout: 15_000 * patience },
  use: {
    locale: 'en-US',
    screenshot: 'only-on-failure',
    launchOptions: {
      executablePath: findChromium(),
      // Nothing but this machine is ever looked up, by a page or by the browser itself.
      args: [
        '--disable-gpu',
        '--disable-quic',
        '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1',
      ],
    },
  },
});
