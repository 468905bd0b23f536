import { z } from 'zod';

/** The first admin's address until they choose one. It does not pass `emailSchema`, so nobody else can take it. */
export const NO_EMAIL = 'admin@localhost';

export const PASSWORD_LENGTH = { min: 8, max: 128 } as const;

export const roleSchema = z.enum(['admin', 'member']);
export type Role = z.infer<typeof roleSchema>;

export const emailSchema = z
  .string()
  .trim()
  .toLowerCase()
  .max(254, 'must have at most 254 characters')
  .pipe(z.email('must be an email address'));

export const passwordSchema = z
  .string()
  .min(PASSWORD_LENGTH.min, `must have at least ${PASSWORD_LENGTH.min} characters`)
  .max(PASSWORD_LENGTH.max, `must have at most ${PASSWORD_LENGTH.max} characters`);
