import { cp, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));

const EXPORTS = `
  export * from 'fermata-sdk';
  export { fileStore } from 'fermata-sdk/file-store';
  export { serve } from '@hono/node-server';`;

const LICENCES = ['zod/LICENSE', 'jose/LICENSE.md', 'hono/LICENSE', '@hono/node-server/LICENSE'];

async function notice(licence: string): Promise<string> {
  return `/* ${licence}\n\n${await readFile(join(root, 'node_modules', licence), 'utf8')}*/`;
}

/** Writes the app that `fermata apps init` copies. The SDK is bundled in, so the app runs with nothing installed. */
export async function buildStarter(outDir: string): Promise<void> {
  await cp(join(root, 'sdk/starter'), outDir, { recursive: true });
  await build({
    stdin: { contents: EXPORTS, resolveDir: root },
    tsconfig: join(root, 'tsconfig.json'),
    outfile: join(outDir, 'fermata-sdk.js'),
    bundle: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    minify: true,
    lineLimit: 120,
    banner: { js: "// Generated: Fermata's SDK, and `serve` from @hono/node-server. Licences are at the end." },
    footer: { js: (await Promise.all(LICENCES.map(notice))).join('\n') },
  });
}
