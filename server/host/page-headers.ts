import { randomBytes } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';

/** The page that apps' UI runs in. The sandbox holds even if it is opened on its own; its file has the rest of its policy. */
const FRAME_PATH = /^\/app-frame\/[\w.-]+(\?|$)/;
const FRAME_POLICY = "sandbox allow-scripts allow-forms allow-downloads; frame-ancestors 'self'";

function pagePolicy(origin: string, nonce: string, dev: boolean): string {
  return [
    "default-src 'self'",
    // React's development build rebuilds stack traces with `eval`.
    `script-src 'self' 'nonce-${nonce}'${dev ? " 'unsafe-eval'" : ''}`,
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data: blob:",
    `connect-src 'self' ${origin.replace(/^http/, 'ws')}`,
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join('; ');
}

export function setPageHeaders(request: IncomingMessage, response: ServerResponse, origin: string, dev: boolean): void {
  response.setHeader('x-content-type-options', 'nosniff');
  response.setHeader('referrer-policy', 'same-origin');
  if (origin.startsWith('https:')) response.setHeader('strict-transport-security', 'max-age=31536000');
  if (FRAME_PATH.test(request.url ?? '')) {
    response.setHeader('content-security-policy', FRAME_POLICY);
    return;
  }
  const nonce = randomBytes(16).toString('base64');
  const policy = pagePolicy(origin, nonce, dev);
  response.setHeader('content-security-policy', policy);
  response.setHeader('cross-origin-opener-policy', 'same-origin');
  // Next reads the nonce for its own scripts from the request's policy, and the layout reads `x-nonce`.
  request.headers['content-security-policy'] = policy;
  request.headers['x-nonce'] = nonce;
}
