// `npm run test:package`: installs the packed tarball outside the checkout and uses it.
// With `--git`, it installs the latest commit from a git URL instead.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { packageRoot } from '../../server/package-root';
import { startOperation } from './support/operation';
import { environmentWith, Product } from './support/product';

function run(cwd: string, program: string, ...args: string[]) {
  return execFileSync(program, args, { cwd, env: environmentWith({}), encoding: 'utf8', stdio: ['ignore', 'pipe', 2] });
}

function pack(folder: string) {
  run(packageRoot, 'npm', 'pack', '--loglevel=warn', '--pack-destination', folder);
  return `./${readdirSync(folder).find((name) => name.endsWith('.tgz'))!}`;
}

async function checkPage(url: string, path: string) {
  const page = await fetch(url + path);
  assert.equal(page.status, 200, path);
  const assets = new Set((await page.text()).match(/\/_next\/static\/[^"\\]+/g));
  assert.ok(assets.size > 0, `${path} names no script`);
  for (const asset of assets) assert.equal((await fetch(url + asset, { method: 'HEAD' })).status, 200, asset);
}

const folder = mkdtempSync(join(tmpdir(), 'fermata-package-'));
const fermata = join(folder, 'node_modules/.bin/fermata');
const product = await Product.create({}, [fermata]);
try {
  const source = process.argv.includes('--git') ? `git+${pathToFileURL(packageRoot).href}` : pack(folder);
  writeFileSync(join(folder, 'package.json'), '{ "private": true }');
  run(folder, 'npm', 'install', '--no-audit', '--no-fund', source);

  await product.start();
  assert.ok(existsSync(product.dataDir), 'The data belongs in the current folder.');
  const { operationId, approve } = await startOperation(product.admin);
  assert.equal(await approve(product.url), 'completed');
  for (const path of ['/', '/sign-in', '/operations', '/apps', '/settings']) await checkPage(product.url, path);
  assert.equal((await fetch(`${product.url}/app-frame/frame.html`)).status, 200);

  assert.match(run(product.folder, fermata, 'operations', 'show', operationId), /: completed/);
  run(product.folder, fermata, 'apps', 'init', 'first-app');
  assert.match(run(product.folder, fermata, 'apps', 'install', 'first-app'), /^Installed first-app/);
  assert.equal(await product.stop(), 0);
  console.log(`Installed from ${source}, Fermata served its pages and completed an operation.`);
} catch (error) {
  console.error(product.stderr);
  throw error;
} finally {
  await product.close();
  rmSync(folder, { recursive: true, force: true });
}
