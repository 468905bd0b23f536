import { inspect } from 'node:util';
import { Refusal } from '../refusal';
import { warn } from './terminal';

export const EXIT = { failed: 1, usage: 2, unreachable: 3 } as const;

/** A command that could not be carried out, for a reason that its message gives. */
export class CommandError extends Error {
  constructor(
    message: string,
    readonly exitCode: number = EXIT.failed,
  ) {
    super(message);
  }
}

/** One line for what a user can mend, and the stack for a fault of ours. */
export async function describeFailure(error: unknown): Promise<string> {
  const { SettingError } = await import('../config');
  const isExplained = error instanceof CommandError || error instanceof Refusal || error instanceof SettingError;
  const isSystemError = error instanceof Error && 'syscall' in error;
  return isExplained || isSystemError ? error.message : inspect(error);
}

export async function reportFailure(error: unknown): Promise<never> {
  warn(await describeFailure(error));
  process.exit(error instanceof CommandError ? error.exitCode : EXIT.failed);
}
