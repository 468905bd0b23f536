import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { readAppFolder, type AppFolder } from '../apps/folder';
import type { Environment } from '../environment';
import { withApi } from './api';
import { CommandError, describeFailure, EXIT } from './failure';
import { say, warn } from './terminal';

const WATCH_INTERVAL_MS = 300;

async function install(app: AppFolder, environment: Environment): Promise<void> {
  const installed = await withApi((api) => api.apps.install.mutate({ ...app, environment }));
  for (const warning of installed.warnings) warn(`Warning: ${warning}`);
  say(`Installed ${installed.appId} ${installed.version} in ${environment} (${installed.installationId}).`);
}

export async function installFolder(folder: string, environment: Environment): Promise<void> {
  await install(await readAppFolder(folder), environment);
}

/**
 * Reads the few files that the manifest names again and again. File events would need a watcher in every folder of
 * node_modules, and miss a bundler that replaces its output folder, or a mounted volume.
 */
export async function watchFolder(folder: string, environment: Environment): Promise<never> {
  // A folder that is no app at all is a slip of the hand, not something to wait for.
  await readAppFolder(folder);
  let answered: AppFolder | undefined;
  let lastProblem: string | undefined;
  say(`Watching ${folder}. Press Ctrl-C to stop.`);
  for (; ; await sleep(WATCH_INTERVAL_MS)) {
    try {
      const app = await readAppFolder(folder);
      if (isDeepStrictEqual(app, answered)) continue;
      answered = app;
      await install(app, environment);
      lastProblem = undefined;
    } catch (error) {
      // A refusal stands until the files change. A node that was down is asked again.
      if (error instanceof CommandError && error.exitCode === EXIT.unreachable) answered = undefined;
      const problem = await describeFailure(error);
      if (problem !== lastProblem) warn(problem);
      lastProblem = problem;
    }
  }
}
