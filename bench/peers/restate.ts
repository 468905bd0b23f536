import './with-resolvers';
import * as restate from '@restatedev/restate-sdk';
import { createServer } from 'node:http2';
import { askModel, callApp, callIn, type Completion, resultMessage, settings, type Start, userMessage } from './agent';

// A service, which costs less than a workflow or a virtual object: it has no key, lock or state.
const agent = restate.service({
  name: 'agent',
  handlers: {
    async run(context: restate.Context, { text }: Start): Promise<unknown> {
      const messages = [userMessage(text)];
      for (;;) {
        const reply = await context.run('model', () => askModel(messages));
        const call = callIn(reply);
        if (!call) return reply;
        const outcome = context.awakeable<Completion>();
        await context.run('tool', () => callApp(call, outcome.id));
        messages.push(reply, resultMessage(call, await outcome.promise));
      }
    },
  },
});

// HTTP/2 streams both ways, so a step is acknowledged without a replay. Each hot run holds a stream, and its memory.
createServer({ maxSessionMemory: 1024 }, restate.createEndpointHandler({ services: [agent] })).listen(
  settings.PORT,
  '127.0.0.1',
);
