import { Debug as ClientDebug } from '@prisma/client/runtime/client';
import { Debug as AdapterDebug } from '@prisma/driver-adapter-utils';

/** `MAX_ARGS_HISTORY` in @prisma/debug. */
const HISTORY_LENGTH = 100;
const histories = [ClientDebug('fermata:forget'), AdapterDebug('fermata:forget')];

/**
 * Prisma's client and its adapter each remember their latest queries, parameters and all, even with debugging off.
 * After large ones that is gigabytes. Neither has a way to clear its history, so this fills it with nothing.
 */
export function forgetQueries(): void {
  for (const remember of histories) for (let entry = 0; entry < HISTORY_LENGTH; entry++) remember('');
}
