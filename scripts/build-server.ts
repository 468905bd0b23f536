import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'esbuild';
import { packageRoot } from '../server/package-root';
import { buildStarter } from './build-starter';
import { SERVER_BUILD } from './light-streams';

const dist = join(packageRoot, 'dist');
/** The AI SDK's packages share one licence. */
const BUNDLED = { 'The AI SDK': '@ai-sdk/provider', 'eventsource-parser': 'eventsource-parser' };

await rm(dist, { recursive: true, force: true });
await build({
  ...SERVER_BUILD,
  entryPoints: { cli: 'server/cli/main.ts', examples: 'examples/main.ts' },
  // Every chunk lies directly in dist/, as `packageRoot` needs.
  outdir: dist,
  splitting: true,
});
await buildStarter(join(dist, 'starter'));

const licences = Object.entries(BUNDLED).map(
  async ([name, folder]) =>
    `${name}\n\n${await readFile(join(packageRoot, 'node_modules', folder, 'LICENSE'), 'utf8')}`,
);
await writeFile(join(dist, 'BUNDLED-LICENSES.txt'), (await Promise.all(licences)).join('\n\n'));
