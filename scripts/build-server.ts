import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'esbuild';
import { packageRoot } from '../server/package-root';
import { buildStarter } from './build-starter';

const dist = join(packageRoot, 'dist');

await rm(dist, { recursive: true, force: true });
await build({
  absWorkingDir: packageRoot,
  entryPoints: { cli: 'server/cli/main.ts', examples: 'examples/main.ts' },
  // Every chunk lies directly in dist/, as `packageRoot` needs.
  outdir: dist,
  bundle: true,
  splitting: true,
  packages: 'external',
  format: 'esm',
  platform: 'node',
  target: 'node20',
});
await buildStarter(join(dist, 'starter'));
