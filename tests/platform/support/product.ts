import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createTRPCClient, httpLink } from '@trpc/client';
import { freePort } from '../../../server/free-port';
import { packageRoot } from '../../../server/package-root';
import type { AppRouter } from '../../../server/trpc/router';

export const ADMIN_KEY = 'test-admin-key-0123456789abcdef0123456789';
export const BUILT = [process.execPath, join(packageRoot, 'dist/cli.js')];

export type Settings = Record<string, string | undefined>;
export type Api = ReturnType<typeof apiClient>;

export function apiClient(url: string, key: string) {
  const headers = { authorization: `Bearer ${key}` };
  return createTRPCClient<AppRouter>({ links: [httpLink({ url: `${url}/api/trpc`, headers })] });
}

/** This process's environment, less whatever would point Fermata at a developer's own data or model. */
export function environmentWith(settings: Settings): NodeJS.ProcessEnv {
  const neutral = Object.entries(process.env).filter(([name]) => !/^(FERMATA_.*|DATABASE_URL|PORT|HOST)$/.test(name));
  return { ...Object.fromEntries(neutral), ...settings } as NodeJS.ProcessEnv;
}

/** Fermata as its users run it: a process group of its own, with its data in `folder`. */
export class Product {
  readonly url: string;
  readonly admin: Api;
  readonly dataDir: string;
  /** All that it has printed since its latest start. */
  stdout = '';
  stderr = '';
  #child?: ChildProcessWithoutNullStreams;

  private constructor(
    readonly folder: string,
    readonly port: number,
    private readonly settings: Settings,
    private readonly command: string[],
  ) {
    this.url = `http://127.0.0.1:${port}`;
    this.admin = apiClient(this.url, ADMIN_KEY);
    this.dataDir = join(folder, '.fermata');
  }

  static async create(settings: Settings = {}, command = BUILT) {
    const port = Number(settings.PORT ?? (await freePort()));
    return new Product(mkdtempSync(join(tmpdir(), 'fermata-')), port, settings, command);
  }

  get pid() {
    if (!this.#child?.pid) throw new Error('Fermata has not been started.');
    return this.#child.pid;
  }

  /** Resolves once it says that it is ready, which is after the examples have been installed. */
  async start(overrides: Settings = {}) {
    const [program = '', ...args] = this.command;
    const settings = { FERMATA_ADMIN_KEY: ADMIN_KEY, ...this.settings, PORT: String(this.port), ...overrides };
    const child = spawn(program, args, { cwd: this.folder, env: environmentWith(settings), detached: true });
    this.#child = child;
    this.stdout = this.stderr = '';
    const killWithUs = () => this.signal('SIGKILL');
    process.once('exit', killWithUs);
    child.once('exit', () => process.off('exit', killWithUs));
    await new Promise<void>((resolve, reject) => {
      child.stderr.setEncoding('utf8').on('data', (text: string) => (this.stderr += text));
      child.stdout.setEncoding('utf8').on('data', (text: string) => {
        this.stdout += text;
        if (this.stdout.includes('Fermata is ready')) resolve();
      });
      child.once('close', (code) => reject(new Error(`Fermata exited with ${code}:\n${this.stderr}`)));
    });
    return this;
  }

  get #running() {
    return this.#child?.exitCode === null && this.#child.signalCode === null;
  }

  /** Signals the whole group, as a terminal or a supervisor does. */
  signal(name: NodeJS.Signals) {
    if (this.#running) process.kill(-this.pid, name);
  }

  /** Resolves to the exit code. */
  async stop(name: NodeJS.Signals = 'SIGTERM') {
    if (this.#child && this.#running) {
      this.signal(name);
      await once(this.#child, 'exit');
    }
    return this.#child?.exitCode;
  }

  async restart(name: NodeJS.Signals = 'SIGKILL') {
    await this.stop(name);
    await this.start();
  }

  async close() {
    await this.stop();
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 10 });
  }
}
