import { type ChildProcess, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Scope } from './scope';

const START_MS = 60_000;

export type Settings = Record<string, string>;

/** Only what is given, so that a developer's own DATABASE_URL or model key reaches nothing here. */
export function environment(settings: Settings): NodeJS.ProcessEnv {
  return { PATH: process.env.PATH, NODE_ENV: 'production', DO_NOT_TRACK: '1', ...settings };
}

/** A child process. Its output goes to a file, so that reading it costs the driver nothing. */
export class Program {
  readonly #child: ChildProcess;
  readonly #exited: Promise<unknown>;
  readonly #logFile: string;

  constructor(scope: Scope, [command = '', ...args]: string[], settings: Settings = {}) {
    this.#logFile = join(scope.folder, `${randomUUID()}.log`);
    const log = openSync(this.#logFile, 'a');
    this.#child = spawn(command, args, { cwd: scope.folder, env: environment(settings), stdio: ['ignore', log, log] });
    closeSync(log);
    this.#exited = new Promise((resolve) => this.#child.once('close', resolve));
    scope.defer(() => this.stop('SIGKILL'));
    // Even if the driver crashes, nothing is left running, or frozen.
    const kill = (): void => this.signal('SIGKILL');
    process.setMaxListeners(0).once('exit', kill);
    this.#child.once('exit', () => process.off('exit', kill));
  }

  get pid(): number {
    return this.#child.pid ?? NaN;
  }

  get output(): string {
    return readFileSync(this.#logFile, 'utf8');
  }

  signal(name: NodeJS.Signals): void {
    this.#child.kill(name);
  }

  async stop(name: NodeJS.Signals): Promise<void> {
    this.signal(name);
    await this.#exited;
  }

  /** Waits until `probe` neither rejects nor gives false. */
  async ready(probe: () => Promise<unknown>): Promise<void> {
    const deadline = performance.now() + START_MS;
    while ((await probe().catch(() => false)) === false) {
      if (this.#child.exitCode !== null || performance.now() > deadline) {
        throw new Error(`${this.#child.spawnargs.join(' ')} did not start:\n${this.output.slice(-3000)}`);
      }
      await sleep(10);
    }
  }
}
