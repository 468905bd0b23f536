import { completionSchema, jobTokenRequestSchema, progressSchema } from 'fermata-sdk/wire';
import type { IncomingMessage } from 'node:http';
import { completeOperation } from '../operations/complete';
import type { Credential } from '../operations/credential';
import { storeData } from '../operations/data';
import { issueJobToken } from '../operations/exchange';
import { readOperation, reportProgress } from '../operations/progress';
import type { Action } from '../operations/timeline';
import type { Services } from '../services';
import { MalformedRequest, parseJson, readBytes, readOperationId } from './app-request';

export type AppRoute = {
  method: 'GET' | 'POST';
  /** Its group, if it has one, is the encoded operation id. */
  path: RegExp;
  action: Action;
  answer(services: Services, credential: Credential, request: IncomingMessage, encodedId: string): Promise<object>;
};

export const APP_ROUTES: readonly AppRoute[] = [
  {
    method: 'POST',
    path: /^\/v1\/app-operations\/([^/]*)\/complete$/,
    action: 'complete',
    async answer(services, credential, request, encodedId) {
      const bytes = await readBytes(request);
      return services.inTurn(bytes.length, () =>
        completeOperation(services, credential, readOperationId(encodedId), parseJson(bytes, completionSchema)),
      );
    },
  },
  {
    method: 'POST',
    path: /^\/v1\/app-operations\/([^/]*)\/progress$/,
    action: 'progress',
    async answer(services, credential, request, encodedId) {
      const { data, expiresInSeconds } = parseJson(await readBytes(request), progressSchema);
      const { text, problem } = storeData(data);
      if (problem) throw new MalformedRequest('payload_too_large', `${problem}.`);
      return reportProgress(services, credential, readOperationId(encodedId), { data: text, expiresInSeconds });
    },
  },
  {
    method: 'GET',
    path: /^\/v1\/app-operations\/([^/]*)$/,
    action: 'status',
    answer: (services, credential, _request, encodedId) =>
      readOperation(services, credential, readOperationId(encodedId)),
  },
  {
    method: 'POST',
    path: /^\/v1\/tokens\/job-callback$/,
    action: 'exchange',
    async answer(services, credential, request) {
      if (credential.jobId !== undefined) {
        throw new MalformedRequest('invalid_token', 'A job token cannot be exchanged. Send the delegated token.');
      }
      return issueJobToken(services, credential, parseJson(await readBytes(request), jobTokenRequestSchema));
    },
  },
];
