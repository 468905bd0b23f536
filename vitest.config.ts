import { fileURLToPath } from 'node:url';
import { defineConfig, type Plugin } from 'vitest/config';
import { isProvidersParser, STREAMING_FILES, withLightStreams } from './scripts/light-streams.ts';

const root = fileURLToPath(new URL('.', import.meta.url));

const COPY = '?for-providers';

/** Runs the providers on the streams that the build gives them. */
const lightStreams: Plugin = {
  name: 'light-streams',
  enforce: 'pre',
  async resolveId(specifier, importer) {
    const resolved = isProvidersParser(specifier, importer) && (await this.resolve(specifier, importer));
    return resolved ? resolved.id + COPY : undefined;
  },
  transform: (source, id) =>
    STREAMING_FILES.test(id) && (id.includes('@ai-sdk/') || id.endsWith(COPY)) ? withLightStreams(source) : undefined,
};

export default defineConfig({
  plugins: [lightStreams],
  resolve: {
    alias: [
      { find: /^fermata-sdk$/, replacement: `${root}sdk/src/index.ts` },
      { find: /^fermata-sdk\//, replacement: `${root}sdk/src/` },
      { find: /^@\//, replacement: root },
    ],
  },
  test: {
    include: ['tests/**/*.test.ts'],
    server: { deps: { inline: [/@ai-sdk\//, /\?for-providers$/] } },
    globalSetup: 'tests/support/global-setup.ts',
    // Tests wait for conditions, so these only bound a failure. They are generous for a slow machine's sake.
    testTimeout: 90_000,
    hookTimeout: 90_000,
    expect: { poll: { timeout: 30_000, interval: 20 } },
  },
});
