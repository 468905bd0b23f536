// The least that can be called storing a run: one prepared statement to park it, one to complete it and one to end it.
// It recovers nothing, checks no token and tells no watcher.
import type { LanguageModelV3Prompt } from '@ai-sdk/provider';
import pg from 'pg';
import { askModel, callApp, callIn, POOL_SIZE, resultMessage, settings, userMessage } from './agent';
import { serveRoutes } from './routes';

const pool = new pg.Pool({ connectionString: settings.DATABASE_URL, max: POOL_SIZE, idleTimeoutMillis: 0 });
await pool.query('CREATE TABLE runs (id uuid PRIMARY KEY, stage text, messages json, outcome json, answer json)');

const PARK = { name: 'park', text: "INSERT INTO runs VALUES ($1, 'parked', $2)" };
const COMPLETE = {
  name: 'complete',
  text: "UPDATE runs SET stage = 'running', outcome = $2 WHERE id = $1 AND stage = 'parked' RETURNING messages",
};
const END = { name: 'end', text: "UPDATE runs SET stage = 'ended', answer = $2 WHERE id = $1" };

async function step(id: string, messages: LanguageModelV3Prompt): Promise<void> {
  const reply = await askModel(messages);
  const call = callIn(reply);
  if (!call) return void (await pool.query(END, [id, JSON.stringify(reply)]));
  await callApp(call, id);
  await pool.query(PARK, [id, JSON.stringify([...messages, reply])]);
}

await serveRoutes({
  start: ({ id, text }) => Promise.resolve(void step(id, [userMessage(text)])),
  async complete(id, completion) {
    const { rows } = await pool.query<{ messages: LanguageModelV3Prompt }>(COMPLETE, [id, JSON.stringify(completion)]);
    const messages = rows[0]?.messages ?? [];
    const call = callIn(messages.at(-1));
    if (!call) throw new Error('The run is not parked.');
    void step(id, [...messages, resultMessage(call, completion)]);
  },
});
