import { parseJson, serve } from '../harness/http';
import { type Completion, completionSchema, settings, type Start, startSchema } from './agent';

const COMPLETE = '/complete/';

/** Each resolves once what it was given is durable. */
export type Routes = {
  start(start: Start): Promise<unknown>;
  complete(handle: string, completion: Completion): Promise<unknown>;
};

/** Bare `node:http`, with no framework and no authentication, for the peers that have no ingress of their own. */
export async function serveRoutes(routes: Routes): Promise<void> {
  async function route(path: string, body: Buffer): Promise<void> {
    if (path === '/start') await routes.start(startSchema.parse(parseJson(body)));
    else if (path.startsWith(COMPLETE)) {
      await routes.complete(path.slice(COMPLETE.length), completionSchema.parse(parseJson(body)));
    }
  }
  await serve(({ url = '' }, body, response) => {
    route(url, body).then(
      () => response.end('{}'),
      (error: unknown) => response.writeHead(500).end(String(error)),
    );
  }, settings.PORT);
}
