import type { Logger } from 'pino';
import type { AppClient } from './apps/client';
import type { Catalog } from './apps/types';
import type { Auth } from './auth/types';
import type { Config } from './config';
import type { Database } from './db/connect';
import type { Hub } from './events/hub';
import type { InTurn } from './large-bodies';
import type { Metrics } from './metrics';
import type { Model } from './model/types';
import type { Transition } from './operations/transition';
import type { Drafts } from './runs/drafts';
import type { Tokens } from './tokens/tokens';

/** The parts of one node. `node.ts` builds each once; functions take the ones that they need. */
export type Services = {
  config: Config;
  log: Logger;
  db: Database;
  hub: Hub;
  metrics: Metrics;
  tokens: Tokens;
  auth: Auth;
  catalog: Catalog;
  appClient: AppClient;
  model: Model;
  drafts: Drafts;
  transition: Transition;
  inTurn: InTurn;
};
