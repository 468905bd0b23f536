import { createTRPCClient, httpLink, type TRPCClient } from '@trpc/client';
import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import type pg from 'pg';
import { z } from 'zod';
import { freePort } from '../../server/free-port';
import { packageRoot } from '../../server/package-root';
import type { AppRouter } from '../../server/trpc/router';
import type { Driven, Stage } from './drive';
import { type Headers, parseJson, send } from './http';
import { manifestOf } from './manifest';
import type { Mocks } from './mocks';
import { count, type Database } from './postgres';
import { Program, type Settings } from './program';
import type { Run } from './run';
import type { Scope } from './scope';

export const CLI = join(packageRoot, 'dist/cli.js');
const ADMIN_KEY = randomBytes(24).toString('hex');
const SECRET = randomBytes(24).toString('hex');

const jobTokenSchema = z.object({ token: z.string() });

export type Api = TRPCClient<AppRouter>;
type Launch = { inspect?: boolean; command?: string[] };
export type FermataNode = { url: string; program: Program; adminKey: string; admin: Api; startUpMs: number };

export function bearer(token: string | undefined): Headers {
  return { authorization: `Bearer ${token}` };
}

export function apiClient(url: string, key: string): Api {
  return createTRPCClient<AppRouter>({ links: [httpLink({ url: `${url}/api/trpc`, headers: bearer(key) })] });
}

export function settingsFor(mocks: Mocks, database: Database): Settings {
  return {
    DATABASE_URL: database.url,
    FERMATA_SECRET: SECRET,
    FERMATA_MODEL: 'openai-compatible/mock',
    FERMATA_MODEL_URL: mocks.modelUrl,
  };
}

/** The production build, with every setting that is not given at its default. */
export async function startFermata(
  scope: Scope,
  settings: Settings,
  { inspect = false, command = [process.execPath, ...(inspect ? ['--inspect=127.0.0.1:0'] : []), CLI] }: Launch = {},
): Promise<FermataNode> {
  const port = settings.PORT ?? String(await freePort());
  const url = `http://127.0.0.1:${port}`;
  const startedAt = performance.now();
  const program = new Program(scope, command, { ...settings, PORT: port, FERMATA_ADMIN_KEY: ADMIN_KEY });
  await program.ready(() => Promise.resolve(program.output.includes('Fermata is ready')));
  const startUpMs = performance.now() - startedAt;
  return { url, program, adminKey: ADMIN_KEY, admin: apiClient(url, ADMIN_KEY), startUpMs };
}

/** Drives Fermata through its public routes, with a member's API key and the tokens that the app was given. */
export class FermataDriver implements Driven {
  readonly api: Api;
  readonly #headers: Headers;

  private constructor(
    readonly url: string,
    readonly key: string,
    private readonly store: pg.Client,
  ) {
    this.api = apiClient(url, key);
    this.#headers = bearer(key);
  }

  /** Installs the mock app and adds a member. */
  static async create({ url, admin }: FermataNode, mocks: Mocks, { client }: Database): Promise<FermataDriver> {
    await admin.apps.install.mutate({ manifest: manifestOf(mocks.appUrl) });
    const email = `${randomBytes(8).toString('hex')}@example.com`;
    const { userId } = await admin.users.create.mutate({ email, role: 'member' });
    return new FermataDriver(url, (await admin.apiKeys.create.mutate({ name: 'bench', userId })).key, client);
  }

  start({ conversationId, prompt }: Run): Promise<unknown> {
    return send(this.url, '/api/trpc/runs.send', JSON.stringify({ conversationId, text: prompt }), this.#headers);
  }

  complete(run: Run, index: number): Promise<unknown> {
    return this.askAbout(run, index, '/complete', run.completion(index));
  }

  /** A request to one of the operation's routes, as its app would send it. */
  askAbout(run: Run, index: number, route: string, body?: string): Promise<unknown> {
    const headers = bearer(run.tokens[index]);
    if (run.jobId) headers['x-sota-job-id'] = run.jobId;
    return send(this.url, `/v1/app-operations/${run.operationId(index)}${route}`, body, headers);
  }

  /** Lets a run wait for longer than the minute that a delegated token lives. */
  async takeJobTokens(run: Run): Promise<void> {
    const body = JSON.stringify({ jobId: run.key });
    for (const [index, token] of run.tokens.entries()) {
      const reply = await send(this.url, '/v1/tokens/job-callback', body, bearer(token));
      run.tokens[index] = jobTokenSchema.parse(parseJson(reply)).token;
    }
    run.jobId = run.key;
  }

  count(stage: Stage, runs: Run[]): Promise<number> {
    return count(
      this.store,
      'SELECT count(*) FROM conversations c JOIN runs r ON r.id = c.run_id WHERE c.id = ANY($1) AND r.status = $2',
      [runs.map(({ conversationId }) => conversationId), stage === 'parked' ? 'waiting' : 'completed'],
    );
  }
}
