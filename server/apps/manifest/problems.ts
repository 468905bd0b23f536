import { z } from 'zod';
import { Refusal } from '../../refusal';

export type FieldPath = readonly PropertyKey[];

/** `path` is the field, such as `contributes.tools[0].route`, or empty. `message` goes on from there. */
export type Problem = { path: string; line?: number; message: string };

const MAX_PROBLEMS = 20;
const MAX_TEXT = 400;

const shorten = (text: string): string =>
  (text.length > MAX_TEXT ? `${text.slice(0, MAX_TEXT)}…` : text).toWellFormed();

export function problemAt(path: FieldPath, line: number | undefined, message: string): Problem {
  return { path: shorten(z.core.toDotPath(path)), line, message: shorten(message) };
}

export function describeProblem({ path, line, message }: Problem): string {
  return `${path || 'The manifest'}${line ? ` (line ${line})` : ''} ${message}.`;
}

/** A manifest that cannot be installed. Its message has one line for each problem. */
export class ManifestError extends Refusal {
  readonly problems: Problem[];

  constructor(problems: Problem[]) {
    const shown = problems.slice(0, MAX_PROBLEMS);
    super('BAD_REQUEST', shown.map(describeProblem).join('\n'));
    this.problems = shown;
  }
}

/** Thrown where a field's content is read, to be reported at that field. */
export class FieldError extends Error {}

/** Collects what is wrong with a manifest, so that its author learns of everything at once. */
export class Findings {
  readonly problems: Problem[] = [];
  readonly warnings: string[] = [];

  constructor(private readonly lineOf: (path: FieldPath) => number) {}

  refuse(path: FieldPath, message: string): void {
    if (this.problems.length < MAX_PROBLEMS) this.problems.push(problemAt(path, this.lineOf(path), message));
  }

  warn(path: FieldPath, message: string): void {
    this.warnings.push(describeProblem(problemAt(path, undefined, message)));
  }

  /** The result of `read`, or undefined once its `FieldError` has been noted. */
  attempt<Value>(path: FieldPath, read: () => Value): Value | undefined {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof FieldError)) throw error;
      this.refuse(path, error.message);
      return undefined;
    }
  }
}
