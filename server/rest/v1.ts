import { ERROR_STATUS } from 'fermata-sdk/wire';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { RateLimiterMemory, RateLimiterRes } from 'rate-limiter-flexible';
import { clientAddress } from '../auth/client-address';
import { isUnavailable } from '../db/errors';
import { type Credential, readCredential } from '../operations/credential';
import { AppRequestError } from '../operations/errors';
import { noteAttempt } from '../operations/timeline';
import type { Services } from '../services';
import { MalformedRequest } from './app-request';
import { sendJson } from './io';
import { APP_ROUTES, type AppRoute } from './v1-routes';

const BAD_TOKENS_PER_MINUTE = 100;

export type AppApi = (request: IncomingMessage, response: ServerResponse, path: string) => Promise<void>;

function sendRefusal(response: ServerResponse, { code, message, details }: AppRequestError): void {
  const { status, reason, retryAfterSeconds } = details;
  const headers = {
    ...(retryAfterSeconds && { 'retry-after': String(retryAfterSeconds) }),
    ...(ERROR_STATUS[code] === 401 && { 'www-authenticate': 'Bearer' }),
  };
  sendJson(response, ERROR_STATUS[code], { code, message, status, reason }, headers);
}

function sendNoRoute(response: ServerResponse, path: string): void {
  const allow = APP_ROUTES.find((route) => route.path.test(path))?.method;
  if (allow)
    return sendJson(response, 405, { code: 'invalid_request', message: `This route takes ${allow}.` }, { allow });
  const message = 'There is no such route. See /v1/openapi.json, and percent-encode any "/" in an operation id.';
  sendJson(response, 404, { code: 'route_not_found', message });
}

/** The routes that app backends call. */
export function createAppApi(services: Services): AppApi {
  const badTokens = new RateLimiterMemory({ points: BAD_TOKENS_PER_MINUTE, duration: 60 });

  /** Only a bad token is ever limited, so no flood can keep a valid completion out. */
  async function authenticate(request: IncomingMessage): Promise<Credential> {
    const [, token = ''] = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '') ?? [];
    const credential = await readCredential(services, token);
    if (credential) return credential;
    await badTokens.consume(clientAddress(request, services.config.proxies)).catch((limit: unknown) => {
      if (!(limit instanceof RateLimiterRes)) throw limit;
      throw new AppRequestError('rate_limited', {
        retryAfterSeconds: Math.max(1, Math.ceil(limit.msBeforeNext / 1000)),
      });
    });
    throw new AppRequestError('invalid_token');
  }

  async function answer(route: AppRoute, request: IncomingMessage, encodedId: string): Promise<object> {
    const credential = await authenticate(request);
    try {
      if (credential.jobId !== undefined && credential.jobId !== request.headers['x-sota-job-id']) {
        throw new MalformedRequest(
          'invalid_token',
          'With a job token, x-sota-job-id must be the job id that it was issued for.',
        );
      }
      return await route.answer(services, credential, request, encodedId);
    } catch (error) {
      const { action } = route;
      if (error instanceof MalformedRequest) {
        await noteAttempt(services, credential, { action, code: error.code, detail: error.message });
      }
      if (error instanceof AppRequestError) {
        services.log.info({ toolCallId: credential.toolCallId, action, code: error.code }, 'app request refused');
      }
      throw error;
    }
  }

  return async (request, response, path) => {
    const route = APP_ROUTES.find((each) => each.method === request.method && each.path.test(path));
    if (!route) return sendNoRoute(response, path);
    let code = 'ok';
    try {
      sendJson(response, 200, await answer(route, request, route.path.exec(path)?.[1] ?? ''));
    } catch (cause) {
      const error = isUnavailable(cause) ? new AppRequestError('unavailable', { retryAfterSeconds: 1 }) : cause;
      if (!(error instanceof AppRequestError)) throw error;
      code = error.code;
      sendRefusal(response, error);
    }
    services.metrics.appRequests.inc({ action: route.action, code });
  };
}
