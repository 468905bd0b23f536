import { createRemoteJWKSet, errors, jwtVerify, type JWTPayload, type JWTVerifyGetKey } from 'jose';
import * as z from 'zod';
import { actionRequestSchema } from './cards.js';
import { coreOrigin } from './core-url.js';
import { AppError, UnavailableError } from './errors.js';
import type { Handle } from './handle.js';
import { parseAs } from './json.js';
import { type EndedEvent, endedEventSchema, operationIdSchema } from './wire.js';

export type VerifierOptions = { appId: string; coreUrl: string };

/** Who Core says is behind a request. */
export type Caller = {
  userId: string;
  installationId: string;
  organizationId: string;
  workspaceId: string;
  environment?: string;
};

export type ToolCall = {
  toolCallId: string;
  toolName: string;
  conversationId: string;
  runId: string;
  caller: Caller;
  /** Core has checked it against the tool's `inputSchema`. */
  input: unknown;
  /** The request's body as sent, for integers past 2^53, which `input` has rounded. */
  rawBody: string;
  /** A handle with the delegated token. The operation's id defaults to the tool call's, which is unique. */
  handle(operationId?: string): Handle;
};

export type ButtonPress = { operationId: string; caller: Caller };

/** Each method throws an `AppError` unless Core signed the request, for this app and for that purpose. */
export type Verifier = {
  toolCall(request: Request, toolName: string): Promise<ToolCall>;
  /** Any member can send one, for any id: see `isOwner`. */
  buttonPress(request: Request): Promise<ButtonPress>;
  endedEvent(request: Request): Promise<EndedEvent>;
  /** For other requests. Those from an app's own UI have the scope `app:http`. It leaves the body unread. */
  caller(request: Request, scope: string): Promise<Caller>;
};

const claimsSchema = z.object({
  sub: z.string(),
  iid: z.string(),
  oid: z.string(),
  wid: z.string(),
  env: z.string().optional(),
  scp: z.array(z.string()),
});

const toolRequestSchema = z.object({
  body: z.object({ input: z.unknown() }),
  context: z.object({ conversationId: z.string(), runId: z.string(), toolCallId: z.string() }),
});

const eventRequestSchema = z.object({ body: z.object({ event: endedEventSchema }) });

/** Whether the caller is the user whose conversation is waiting, in the same installation. */
export function isOwner(caller: Caller, handle: Handle): boolean {
  return caller.userId === handle.userId && caller.installationId === handle.installationId;
}

function readBody<T>(schema: z.ZodType<T>, text: string, expected: string): T {
  const body = parseAs(schema, text);
  if (body === undefined) throw new AppError('invalid_request', `The body must be ${expected}, as JSON.`);
  return body;
}

function coreKeys(origin: string): JWTVerifyGetKey {
  // jose would wait 30 s before looking for a key that it has not seen, as after a change of Core's secret.
  const keys = createRemoteJWKSet(new URL('/.well-known/jwks.json', origin), { cooldownDuration: 1000 });
  return (header, token) =>
    keys(header, token).catch((cause: unknown) => {
      if (!(cause instanceof errors.JWKSNoMatchingKey)) {
        throw new UnavailableError('unreachable', `Fermata's keys could not be read from ${origin}.`, { cause });
      }
      throw new AppError('invalid_token', `The Fermata at ${origin} did not sign this. Check the app's coreUrl.`, 401);
    });
}

export function createVerifier({ appId, coreUrl }: VerifierOptions): Verifier {
  // jose skips the audience check when it is given none.
  if (!appId) throw new TypeError("appId must be the appId in the app's manifest.");
  const keys = coreKeys(coreOrigin(coreUrl));

  async function verifiedClaims(request: Request): Promise<JWTPayload> {
    const token = /^Bearer (\S+)$/i.exec(request.headers.get('authorization') ?? '')?.[1];
    if (!token) throw new AppError('invalid_token', 'Only Fermata can call this route: it needs a bearer token.', 401);
    try {
      const { payload } = await jwtVerify(token, keys, {
        algorithms: ['EdDSA'],
        typ: 'sota-invocation+jwt',
        issuer: 'sota/invocation-token',
        audience: appId,
        requiredClaims: ['exp'],
        clockTolerance: 5,
      });
      return payload;
    } catch (error) {
      if (!(error instanceof errors.JOSEError)) throw error;
      throw new AppError('invalid_token', `The app "${appId}" refused the token: ${error.message}.`, 401);
    }
  }

  async function callerOf(request: Request, scope: string): Promise<Caller> {
    const claims = claimsSchema.safeParse(await verifiedClaims(request)).data;
    if (!claims) throw new AppError('invalid_token', "The token lacks an invocation's claims.", 401);
    if (!claims.scp.includes(scope)) throw new AppError('wrong_scope', `This route needs the scope ${scope}.`, 403);
    const { sub: userId, iid: installationId, oid: organizationId, wid: workspaceId, env: environment } = claims;
    return { userId, installationId, organizationId, workspaceId, environment };
  }

  return {
    caller: callerOf,

    async toolCall(request, toolName) {
      const caller = await callerOf(request, `tool:${toolName}`);
      const rawBody = await request.text();
      const { body, context } = readBody(toolRequestSchema, rawBody, 'a tool call');
      const handle = (operationId = context.toolCallId): Handle => {
        const token = request.headers.get('x-sota-core-token');
        if (!token) {
          throw new AppError('grant_missing', 'To defer, the manifest must grant core.app-operations.complete.', 403);
        }
        const { userId, installationId } = caller;
        const { toolCallId } = context;
        return { operationId: operationIdSchema.parse(operationId), toolCallId, userId, installationId, token };
      };
      return { ...context, toolName, caller, input: body.input, rawBody, handle };
    },

    async buttonPress(request) {
      const caller = await callerOf(request, 'app:http');
      return { ...readBody(actionRequestSchema, await request.text(), '{ operationId }'), caller };
    },

    async endedEvent(request) {
      await callerOf(request, 'event:app-operation.ended');
      return readBody(eventRequestSchema, await request.text(), 'an app-operation.ended event').body.event;
    },
  };
}
