import * as wire from 'fermata-sdk/wire';
import { z } from 'zod';
import { LIMITS } from '../limits';

type Json = Record<string, unknown>;

const REQUESTS = {
  Completion: wire.completionSchema,
  Progress: wire.progressSchema,
  JobTokenRequest: wire.jobTokenRequestSchema,
};

const REPLIES = {
  CompletionReply: wire.completionReplySchema,
  Operation: wire.operationReplySchema,
  JobToken: wire.jobTokenReplySchema,
  Error: wire.errorReplySchema,
};

const MEANINGS: Record<wire.ErrorCode, string> = {
  invalid_request: `The id or the body is malformed, or nested more than ${LIMITS.jsonDepth} levels deep. Nothing changed.`,
  invalid_token: 'The token is missing, not authentic or of the wrong kind, or a job token came without its job id.',
  token_expired: 'The token has run out. Exchange a delegated token for a job token while it is still valid.',
  grant_missing: 'The installed manifest lacks the grant that this route needs.',
  token_mismatch: 'The token belongs to a different tool call than this operation.',
  app_operation_not_found: 'This installation has no such operation, or not yet. Retry a few times, with backoff.',
  app_operation_conflict: 'The app has already settled the operation. `status` says how.',
  operation_cancelled: 'The operation or its tool call was cancelled. Do not retry.',
  operation_expired: 'The deadline passed. Do not retry.',
  payload_too_large: `A body may have ${LIMITS.bodyBytes} bytes, and \`data\` ${LIMITS.dataBytes}. Nothing changed.`,
  rate_limited: 'Too many refused requests. Retry after `Retry-After`.',
  unavailable: 'Fermata cannot serve just now. Retry after `Retry-After`.',
};

const RETRY_AFTER = {
  'Retry-After': { description: 'Seconds to wait.', required: true, schema: { type: 'integer', minimum: 0 } },
};

const schemaRef = (name: keyof typeof REQUESTS | keyof typeof REPLIES): Json => ({
  $ref: `#/components/schemas/${name}`,
});

const jsonContent = (schema: Json): Json => ({ 'application/json': { schema } });

/** As zod's input: fields with a default are optional, and objects stay open to fields added later. */
function jsonSchema(schema: z.ZodType): Json {
  const generated = z.toJSONSchema(schema, { io: 'input' });
  delete generated.$schema;
  return generated;
}

function errorResponses(never: wire.ErrorCode[]): Json {
  const codes = (Object.keys(MEANINGS) as wire.ErrorCode[]).filter((code) => !never.includes(code));
  const responses: Json = {};
  for (const status of new Set(codes.map((code) => wire.ERROR_STATUS[code]))) {
    const own = codes.filter((code) => wire.ERROR_STATUS[code] === status);
    responses[status] = {
      description: own.map((code) => `\`${code}\`: ${MEANINGS[code]}`).join('\n\n'),
      ...((status === 429 || status === 503) && { headers: RETRY_AFTER }),
      content: jsonContent({ allOf: [schemaRef('Error'), { type: 'object', properties: { code: { enum: own } } }] }),
    };
  }
  return responses;
}

type Route = {
  operationId: string;
  summary: string;
  description: string;
  security?: Json[];
  request?: { schema: keyof typeof REQUESTS; example: Json };
  reply: { schema: keyof typeof REPLIES; description: string };
  /** The error codes that this route cannot give. */
  never?: wire.ErrorCode[];
};

function operation({ request, reply, never = [], ...route }: Route): Json {
  return {
    ...route,
    ...(request && {
      requestBody: {
        required: true,
        content: { 'application/json': { schema: schemaRef(request.schema), example: request.example } },
      },
    }),
    responses: {
      200: { description: reply.description, content: jsonContent(schemaRef(reply.schema)) },
      ...errorResponses(never),
    },
  };
}

function paths(): Json {
  const parameters = [
    {
      name: 'operationId',
      in: 'path',
      required: true,
      description: 'The id in the deferral, percent-encoded: 1 to 200 characters once trimmed, none of them a control.',
      schema: jsonSchema(wire.operationIdSchema),
    },
  ];
  return {
    '/v1/app-operations/{operationId}/complete': {
      parameters,
      post: operation({
        operationId: 'completeOperation',
        summary: 'Complete or fail an operation',
        description: "The outcome becomes the tool call's result, and the run goes on. It is safe to send again.",
        request: { schema: 'Completion', example: { status: 'completed', result: { approved: true } } },
        reply: { schema: 'CompletionReply', description: 'Committed: now or, with `replayed`, by an equal request.' },
      }),
    },
    '/v1/app-operations/{operationId}/progress': {
      parameters,
      post: operation({
        operationId: 'reportProgress',
        summary: 'Report progress',
        description: 'Replaces the `data` that the user sees, moves the deadline, or both.',
        request: { schema: 'Progress', example: { data: { kind: 'progress', title: 'Export', percent: 40 } } },
        reply: { schema: 'Operation', description: 'The operation after the change.' },
      }),
    },
    '/v1/app-operations/{operationId}': {
      parameters,
      get: operation({
        operationId: 'getOperation',
        summary: "Read an operation's status",
        description: 'Lets an app see that a user is still waiting before it acts.',
        reply: { schema: 'Operation', description: 'The operation, pending or not.' },
        never: ['app_operation_conflict', 'operation_expired', 'payload_too_large'],
      }),
    },
    '/v1/tokens/job-callback': {
      post: operation({
        operationId: 'issueJobToken',
        summary: 'Exchange a delegated token for a job token',
        description: 'Needs the grant `core.tokens.issueJobCallback`. A job token cannot itself be exchanged.',
        security: [{ delegatedToken: [] }],
        request: { schema: 'JobTokenRequest', example: { jobId: 'job_42', ttlSeconds: 86_400 } },
        reply: { schema: 'JobToken', description: 'A token for the same tool call. It is shown only this once.' },
        never: ['token_mismatch', 'app_operation_not_found'],
      }),
    },
  };
}

/** The OpenAPI 3.1 description of `/v1`, for a Fermata whose public origin is `url`. */
export function openApiDocument(url: string): Json {
  const schemas = Object.entries({ ...REQUESTS, ...REPLIES }).map(
    ([name, schema]) => [name, jsonSchema(schema)] as const,
  );
  return {
    openapi: '3.1.0',
    info: {
      title: 'Fermata app API',
      version: '1',
      description: 'What an app calls after it has deferred a tool call.',
      license: { name: 'MIT', identifier: 'MIT' },
    },
    servers: [{ url }],
    security: [{ delegatedToken: [] }, { jobToken: [], jobId: [] }],
    paths: paths(),
    components: {
      schemas: Object.fromEntries(schemas),
      securitySchemes: {
        delegatedToken: {
          type: 'http',
          scheme: 'bearer',
          description: "The tool call's `x-sota-core-token`. It lasts 60 s.",
        },
        jobToken: { type: 'http', scheme: 'bearer', description: 'From `/v1/tokens/job-callback`.' },
        jobId: { type: 'apiKey', in: 'header', name: 'x-sota-job-id', description: "The job token's `jobId`." },
      },
    },
  };
}
