import { fork, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import type { Logger } from 'pino';
import { z } from 'zod';
import { localUrl, type Config } from '../config';
import { packageRoot } from '../package-root';

const RESTART_DELAY_MS = 2000;

const announcementSchema = z.object({ url: z.url(), appIds: z.array(z.string()) });

export type RunningExamples = z.infer<typeof announcementSchema>;

export type ExamplesProcess = { listening: Promise<RunningExamples>; stop(): Promise<void> };

export function examplesFolder({ dataDir }: Config): string {
  return join(dataDir, 'examples');
}

function forkExamples(config: Config, dev: boolean): ChildProcess {
  return fork(join(packageRoot, dev ? 'examples/main.ts' : 'dist/examples.js'), {
    cwd: packageRoot,
    execArgv: dev ? ['--import', 'tsx'] : ['--max-semi-space-size=1'],
    // They are apps like any other: none of Fermata's keys reaches them.
    env: {
      NODE_ENV: process.env.NODE_ENV,
      FERMATA_URL: localUrl(config.host, config.port),
      EXAMPLES_DATA_DIR: examplesFolder(config),
      EXAMPLES_PORT: process.env.EXAMPLES_PORT,
    },
    // Out of reach of Ctrl-C, they can answer a draining node. They exit when its channel closes, however it ends.
    detached: true,
  });
}

/** Runs the example apps as a process of their own, and starts it again if it dies. */
export function startExamples(config: Config, dev: boolean, log: Logger): ExamplesProcess {
  let restart: NodeJS.Timeout | undefined;
  let child = launch();

  function launch(): ChildProcess {
    return forkExamples(config, dev).once('exit', (code, signal) => {
      if (child.killed) return;
      log.error({ code, signal }, 'the example apps stopped, and will be started again');
      restart = setTimeout(() => (child = launch()), RESTART_DELAY_MS);
    });
  }

  const listening = Promise.race([once(child, 'message'), once(child, 'exit')]).then(([message]: unknown[]) => {
    const { data } = announcementSchema.safeParse(message);
    if (!data) throw new Error('The example apps did not start. Set FERMATA_EXAMPLES=0 to run without them.');
    return data;
  });
  // Awaited only once the node is up.
  listening.catch(() => undefined);

  return {
    listening,
    async stop() {
      clearTimeout(restart);
      if (child.kill()) await once(child, 'exit');
    },
  };
}
