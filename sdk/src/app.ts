import { type ClientOptions, createClient, type Operation } from './client.js';
import { errorResponse } from './error-response.js';
import { AppError } from './errors.js';
import { deferral, type DeferredReply, type Handle } from './handle.js';
import { type Caller, createVerifier, isOwner, type ToolCall, type VerifierOptions } from './verifier.js';
import { type EndedEvent, MAX_WAIT_SECONDS, type Progress } from './wire.js';

type MaybePromise<T> = T | Promise<T>;

/** Where an app keeps its handles. `fileStore` fits, and so does a `Map` in a test. */
export type HandleStore = {
  get(operationId: string): MaybePromise<Handle | undefined>;
  /** The handle is of no use after `ttlMs`, and may be dropped then. */
  set(operationId: string, handle: Handle, ttlMs: number): unknown;
};

export type AppOptions = VerifierOptions &
  ClientOptions & {
    store: HandleStore;
    /** The path in the manifest's `baseUrl`, if requests arrive with it. */
    basePath?: string;
  };

export type DeferOptions = Progress & {
  /** How long the job token lasts. Default: 7 days, or `expiresInSeconds` if that is longer. */
  ttlSeconds?: number;
};

export type AppToolCall = ToolCall & {
  /** The id that `defer` gives the operation. It is the tool call's, so two calls never share one. */
  operationId: string;
  /** Gets a job token and stores the handle. Return what this resolves to. */
  defer(options?: DeferOptions): Promise<DeferredReply>;
};

export type ActionContext = { caller: Caller; /** Its body is unread. */ request: Request };

/** A handler returns a JSON value or a `Response`, or throws an `AppError`. */
export type App = {
  /** Answers `POST /tools/<name>`. */
  tool(name: string, handler: (call: AppToolCall) => unknown): void;
  /** Answers a button, only for the user whose conversation is waiting on that operation. */
  action(path: string, handler: (operation: Operation, context: ActionContext) => unknown): void;
  /** Answers `POST /events/operation-ended`. An event may come more than once, and comes again if this throws. */
  onEnded(handler: (event: EndedEvent & { operationId: string }) => unknown): void;
  /** A stored operation, for a webhook or a worker. Who may settle it is then for the caller to check. */
  operation(operationId: string): Promise<Operation | undefined>;
  fetch: (request: Request) => Promise<Response>;
};

const DAY_SECONDS = 86_400;

export function createApp(options: AppOptions): App {
  const { store } = options;
  // eslint-disable-next-line @typescript-eslint/no-unnecessary-condition -- for callers in plain JavaScript
  if (!store) throw new TypeError("store must say where handles are kept, such as fileStore('handles').");
  const basePath = options.basePath?.replace(/\/$/, '') ?? '';
  const verifier = createVerifier(options);
  const client = createClient(options);
  const routes = new Map<string, (request: Request) => Promise<unknown>>();

  function route(path: string, answer: (request: Request) => Promise<unknown>): void {
    if (!path.startsWith('/')) throw new TypeError(`The path "${path}" must start with "/".`);
    const key = `POST ${new URL(basePath + path, 'http://app.invalid').pathname}`;
    if (routes.has(key)) throw new TypeError(`${key} already has a handler.`);
    routes.set(key, answer);
  }

  async function defer(call: ToolCall, { ttlSeconds, ...shown }: DeferOptions = {}): Promise<DeferredReply> {
    const delegated = call.handle();
    const reply = deferral(delegated, shown);
    ttlSeconds ??= Math.min(Math.max(7 * DAY_SECONDS, Math.ceil(shown.expiresInSeconds ?? 0)), MAX_WAIT_SECONDS);
    const handle = await client.exchange(delegated, { ttlSeconds });
    // Kept after the operation ends: Core records a late outcome for up to a day past the token's expiry.
    await store.set(handle.operationId, handle, (ttlSeconds + DAY_SECONDS) * 1000);
    return reply;
  }

  async function findOperation(operationId: string): Promise<Operation | undefined> {
    const handle = await store.get(operationId);
    return handle ? client.operation(handle) : undefined;
  }

  return {
    operation: findOperation,

    tool(name, handler) {
      route(`/tools/${name}`, async (request) => {
        const call = await verifier.toolCall(request, name);
        return handler({ ...call, operationId: call.toolCallId, defer: (shown) => defer(call, shown) });
      });
    },

    action(path, handler) {
      route(path, async (request) => {
        const { operationId, caller } = await verifier.buttonPress(request.clone());
        const operation = await findOperation(operationId);
        // One answer for "unknown" and "someone else's", so that neither reveals the other.
        if (!operation || !isOwner(caller, operation.handle)) {
          throw new AppError('unknown_operation', 'The app has no such request waiting on you.', 404);
        }
        return handler(operation, { caller, request });
      });
    },

    onEnded(handler) {
      route('/events/operation-ended', async (request) => {
        const event = await verifier.endedEvent(request);
        // Core has no id for a call that it ended before the deferral arrived, but the app has used one.
        await handler({ ...event, operationId: event.operationId ?? event.toolCallId });
      });
    },

    async fetch(request) {
      try {
        const key = `${request.method} ${new URL(request.url).pathname}`;
        if (key === `GET ${basePath}/health`) return Response.json({ status: 'ok' });
        const answer = routes.get(key);
        if (!answer) throw new AppError('not_found', `The app has no handler for ${key}.`, 404);
        const reply = await answer(request);
        return reply instanceof Response ? reply : Response.json(reply ?? null);
      } catch (error) {
        return errorResponse(error);
      }
    },
  };
}
