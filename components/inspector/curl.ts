export type CurlRequest = 'complete' | 'fail' | 'progress' | 'status';

export type CurlTarget = { coreUrl: string; operationId: string; jobId?: string };

const REQUESTS: Record<CurlRequest, { path: string; body?: object }> = {
  complete: { path: '/complete', body: { status: 'completed', result: {} } },
  fail: { path: '/complete', body: { status: 'failed', error: { message: 'Failed by hand' } } },
  progress: { path: '/progress', body: { expiresInSeconds: 3600 } },
  status: { path: '' },
};

/** Within single quotes a POSIX shell takes everything literally, up to the next one. */
const quote = (text: string): string => `'${text.replaceAll("'", String.raw`'\''`)}'`;

/** The request as the app would send it. The token is left to a shell variable. */
export function curlCommand(request: CurlRequest, { coreUrl, operationId, jobId }: CurlTarget): string {
  const { path, body } = REQUESTS[request];
  return [
    `curl ${quote(`${coreUrl}/v1/app-operations/${encodeURIComponent(operationId)}${path}`)}`,
    `-H "Authorization: Bearer $${jobId === undefined ? 'DELEGATED_TOKEN' : 'JOB_TOKEN'}"`,
    ...(jobId === undefined ? [] : [`-H ${quote(`x-sota-job-id: ${jobId}`)}`]),
    ...(body ? [`-H 'Content-Type: application/json'`, `-d ${quote(JSON.stringify(body))}`] : []),
  ].join(' \\\n  ');
}
