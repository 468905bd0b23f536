import type { LanguageModelV3Prompt } from '@ai-sdk/provider';
import { Annotation, Command, END, interrupt, START, StateGraph } from '@langchain/langgraph';
import { PostgresSaver } from '@langchain/langgraph-checkpoint-postgres';
import pg from 'pg';
import {
  askModel,
  type Call,
  callApp,
  callIn,
  type Completion,
  POOL_SIZE,
  resultMessage,
  settings,
  userMessage,
} from './agent';
import { serveRoutes } from './routes';

// Plain objects, which are cheaper to checkpoint than LangChain's message classes.
const State = Annotation.Root({
  messages: Annotation<LanguageModelV3Prompt>({ reducer: (old, added) => old.concat(added), default: () => [] }),
});

function openCall({ messages }: typeof State.State): Call {
  const call = callIn(messages.at(-1));
  if (!call) throw new Error('The model has made no call.');
  return call;
}

const checkpointer = new PostgresSaver(
  new pg.Pool({ connectionString: settings.DATABASE_URL, max: POOL_SIZE, idleTimeoutMillis: 0 }),
);
await checkpointer.setup();

const graph = new StateGraph(State)
  .addNode('model', async ({ messages }) => ({ messages: [await askModel(messages)] }))
  // A node that was interrupted runs again from its start, so the call to the app needs a node of its own.
  .addNode('tool', async (state, { configurable }) => {
    await callApp(openCall(state), String(configurable?.thread_id));
    return {};
  })
  .addNode('wait', (state) => ({
    messages: [resultMessage(openCall(state), interrupt<string, Completion>('outcome'))],
  }))
  .addEdge(START, 'model')
  .addConditionalEdges('model', ({ messages }) => (callIn(messages.at(-1)) ? 'tool' : END), ['tool', END])
  .addEdge('tool', 'wait')
  .addEdge('wait', 'model')
  .compile({ checkpointer });

function advance(threadId: string, input: Parameters<typeof graph.invoke>[0]): Promise<unknown> {
  return graph.invoke(input, { configurable: { thread_id: threadId }, durability: 'sync' });
}

await serveRoutes({
  start: ({ id, text }) => advance(id, { messages: [userMessage(text)] }),
  complete: (id, completion) => advance(id, new Command({ resume: completion })),
});
