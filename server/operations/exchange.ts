import type { JobTokenReply, JobTokenRequest } from 'fermata-sdk/wire';
import { z } from 'zod';
import type { Services } from '../services';
import { askAsApp } from './admit';
import { type Credential, newJobToken } from './credential';
import { AppRequestError } from './errors';

const issuedSchema = z.object({ expiresAt: z.string() });

/** The codes that mean something else on this route. */
const MESSAGES: Partial<Record<string, string>> = {
  grant_missing: 'Add the grant core.tokens.issueJobCallback:write to coreToolGrants, and install the app again.',
  token_expired: 'The delegated token has expired. Exchange it as soon as the tool is called.',
  invalid_request: 'This tool call already has its limit of 10 job tokens. Use one of those.',
};

export async function issueJobToken(
  services: Pick<Services, 'transition' | 'hub'>,
  credential: Credential,
  request: JobTokenRequest,
): Promise<JobTokenReply> {
  const { token, hash } = newJobToken();
  try {
    const value = await askAsApp(services, 'issue_job_token', credential, { ...request, hash });
    return { token, jobId: request.jobId, expiresAt: issuedSchema.parse(value).expiresAt };
  } catch (error) {
    if (!(error instanceof AppRequestError)) throw error;
    throw new AppRequestError(error.code, { ...error.details, message: MESSAGES[error.code] });
  }
}
