// Installs and builds whatever is missing or stale: `node scripts/ready.js [step…]`, every step by default.
// It is plain JavaScript with no dependencies, because on a fresh clone it is what installs them.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { withBuildLock } from './ready/lock.js';
import { INSTALL_ARGUMENTS, lacksPackages } from './ready/packages.js';
import { isStale, stamped } from './ready/stamps.js';
import { BUILD_ENV, STEPS } from './ready/steps.js';

/** Progress goes to standard error, since `npm pack` prints its result on the other.
 * @param {string} doing @param {string} program @param {string[]} args */
async function run(doing, program, args) {
  console.error(`${doing}…`);
  const child = spawn(program, args, { env: { ...process.env, ...BUILD_ENV }, stdio: ['ignore', 2, 2] });
  const [code] = await once(child, 'exit');
  if (code !== 0) throw new Error(`${doing} failed.`);
}

// npm marks its preparation of a git dependency with this variable. For a global install, it also links its temporary
// clone over the package that it is installing, which breaks whatever we build.
if (process.env._PACOTE_NO_PREPARE_ && process.env.npm_config_global === 'true') {
  console.error('npm cannot install this globally from a git URL. Run `npm pack <the URL>`, and install that tarball.');
  process.exit(1);
}

process.chdir(join(import.meta.dirname, '..'));
const names = process.argv.slice(2);
const steps = STEPS.filter(({ name }) => names.length === 0 || names.includes(name));
// Steps are named by the commands that work on the source, and those need the development tools.
const needsTools = () => names.length > 0 || steps.some(isStale);

if (steps.some(isStale) || lacksPackages({ dev: names.length > 0 })) {
  await withBuildLock(async () => {
    if (lacksPackages({ dev: needsTools() })) await run('Installing packages', 'npm', INSTALL_ARGUMENTS);
    for (const step of steps) {
      if (isStale(step)) await stamped(step, () => run(`Building ${step.title}`, process.execPath, step.command));
    }
  }).catch((error) => {
    console.error(error.message);
    process.exitCode = 1;
  });
}
