import { SettingError, type Config } from '../config';

// SQLSTATEs: a refused sign-in, a missing database, a missing privilege.
const REFUSED_BY_DATABASE = /^(28...|3D000|42501)$/;
const TLS_OR_SIGN_IN = /SSL|SASL|certificate/i;

/** Turns a failure that a setting caused into one line that names the setting. */
export async function explainStartFailure(error: unknown, { host, port, databaseUrl }: Config): Promise<unknown> {
  if (!(error instanceof Error) || error instanceof SettingError) return error;
  const { code = '', syscall, hostname } = error as NodeJS.ErrnoException & { hostname?: string };
  if (code === 'EADDRINUSE') return new SettingError(`PORT ${port} is already in use on ${host}.`);
  if (syscall === 'listen' && code === 'EACCES') return new SettingError(`PORT ${port} needs more privileges.`);
  if (syscall === 'listen' || hostname === host) {
    return new SettingError(`HOST ${host} is not an address of this machine.`);
  }
  const { isUnavailable } = await import('../db/errors');
  if (databaseUrl && (isUnavailable(error) || REFUSED_BY_DATABASE.test(code) || TLS_OR_SIGN_IN.test(error.message))) {
    return new SettingError(`DATABASE_URL names a database that cannot be used: ${error.message || code}.`);
  }
  return error;
}
