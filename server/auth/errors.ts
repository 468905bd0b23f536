import { Refusal } from '../refusal';

const FAULTS = {
  wrong_origin: [403, 'Open Fermata at the address in FERMATA_URL, and try again.'],
  signed_out: [401, 'Sign in first.'],
  wrong_password: [401, 'The email or the password is wrong.'],
  wrong_current_password: [403, 'The current password is wrong.'],
  account_disabled: [403, 'This account is disabled. Ask an admin to enable it.'],
  email_taken: [409, 'Someone else has this email address.'],
  link_unknown: [404, 'This link is incomplete, or a newer one has replaced it. Ask for a new link.'],
  link_used: [410, 'This link has already been used. Ask for a new link.'],
  link_expired: [410, 'This link has expired. Ask for a new link.'],
  not_found: [404, 'There is no such route.'],
  invalid_request: [400, 'The body must be a JSON object.'],
  payload_too_large: [413, 'The body is too large.'],
} as const;

/** A refusal by `/api/auth`. The pages translate its code. */
export class AuthError extends Error {
  readonly status: number;

  constructor(
    readonly code: keyof typeof FAULTS,
    message: string = FAULTS[code][1],
  ) {
    super(message);
    this.status = FAULTS[code][0];
  }
}

export class TooManyFailures extends Refusal {
  constructor(readonly retryAfterSeconds: number) {
    super('TOO_MANY_REQUESTS', `Too many failed attempts. Try again in ${retryAfterSeconds} s.`);
  }
}
