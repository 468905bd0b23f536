import { apiKeysRouter } from './api-keys';
import { appsRouter } from './apps';
import { composerRouter } from './composer';
import { conversationsRouter } from './conversations';
import { router } from './init';
import { operationsRouter } from './operations';
import { runsRouter } from './runs';
import { sessionRouter } from './session';
import { usersRouter } from './users';

export const appRouter = router({
  apiKeys: apiKeysRouter,
  apps: appsRouter,
  composer: composerRouter,
  conversations: conversationsRouter,
  operations: operationsRouter,
  runs: runsRouter,
  session: sessionRouter,
  users: usersRouter,
});

export type AppRouter = typeof appRouter;
