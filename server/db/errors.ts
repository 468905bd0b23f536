import { z } from 'zod';

// SQLSTATE classes 08 (connection), 53 (resources) and 57 (shutdown, timeout), and a read-only standby after a failover.
const UNAVAILABLE_STATE = /^(08|53|57)...$|^25006$/;
const NETWORK_CODE =
  /^(E(CONN(REFUSED|RESET|ABORTED)|PIPE|TIMEDOUT|NOENT|NOTFOUND|(HOST|NET)UNREACH|AI_AGAIN)|P10(01|02|08|17)|P2037)$/;
const ADAPTER_KINDS = ['DatabaseNotReachable', 'ConnectionClosed', 'SocketTimeout', 'TooManyConnections'];
// `pg` gives these no code.
const PG_MESSAGE = /Connection terminated|timeout exceeded when trying to connect|Query read timeout|is not queryable/;

const adapterErrorSchema = z.object({ cause: z.object({ kind: z.string(), originalCode: z.string().optional() }) });
const errorSchema = z.object({
  code: z.string().optional(),
  message: z.string(),
  meta: z.object({ driverAdapterError: adapterErrorSchema.optional() }).optional(),
});

function adapterCause(error: unknown): { kind: string; originalCode?: string } | undefined {
  return (errorSchema.safeParse(error).data?.meta?.driverAdapterError ?? adapterErrorSchema.safeParse(error).data)
    ?.cause;
}

/** The SQLSTATE of an error from Prisma or `pg`, if PostgreSQL itself answered. */
export function sqlState(error: unknown): string | undefined {
  return adapterCause(error)?.originalCode ?? errorSchema.safeParse(error).data?.code;
}

/** Whether the database could not be reached or could not answer. A write may still have been committed. */
export function isUnavailable(error: unknown): boolean {
  const { code = '', message = '' } = errorSchema.safeParse(error).data ?? {};
  return (
    UNAVAILABLE_STATE.test(sqlState(error) ?? '') ||
    NETWORK_CODE.test(code) ||
    ADAPTER_KINDS.includes(adapterCause(error)?.kind ?? '') ||
    PG_MESSAGE.test(message)
  );
}
