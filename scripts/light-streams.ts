// A provider builds five web streams for each model step, and Node's own take several times the CPU of
// web-streams-polyfill's. So the providers are bundled, with those names bound to it. No global changes.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { BuildOptions, Plugin } from 'esbuild';
import { packageRoot } from '../server/package-root.ts';

const STREAMS = JSON.stringify(join(packageRoot, 'server/model/light-streams.ts'));
const AI_SDK = /node_modules\/@ai-sdk\//;

/** The files that make a provider's streams. */
export const STREAMING_FILES = /node_modules\/(@ai-sdk\/[^/]+|eventsource-parser)\/dist\/.*\.m?js/;

export function withLightStreams(source: string): string {
  return `import { ReadableStream, TextDecoderStream, TransformStream } from ${STREAMS}; ${source}`;
}

/** Fermata's own use of this parser is with Node's streams, so the AI SDK needs a copy. */
export function isProvidersParser(specifier: string, importer = ''): boolean {
  return specifier.startsWith('eventsource-parser') && AI_SDK.test(importer);
}

const bundleProviders: Plugin = {
  name: 'bundle-providers',
  setup(build) {
    build.onResolve({ filter: /^[^./]/ }, ({ path, importer, kind }) => {
      const isOurs = kind === 'entry-point' || path.startsWith('fermata-sdk');
      return isOurs || path.startsWith('@ai-sdk/') || isProvidersParser(path, importer)
        ? undefined
        : { external: true };
    });
    build.onLoad({ filter: STREAMING_FILES }, async ({ path }) => ({
      contents: withLightStreams(await readFile(path, 'utf8')),
    }));
  },
};

/** How a program that calls models is built: the server, and the benchmark's peers. Other packages stay external. */
export const SERVER_BUILD: BuildOptions = {
  absWorkingDir: packageRoot,
  bundle: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  plugins: [bundleProviders],
};
