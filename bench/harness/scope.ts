import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** What a benchmark has started. All of it is ended, newest first, however the benchmark ends. */
export class Scope {
  readonly folder = mkdtempSync(join(tmpdir(), 'fermata-bench-'));
  readonly #endings: (() => unknown)[] = [];
  #closing?: Promise<void>;

  defer(ending: () => unknown): void {
    this.#endings.push(ending);
  }

  close(): Promise<void> {
    return (this.#closing ??= this.#endAll());
  }

  async #endAll(): Promise<void> {
    for (const ending of this.#endings.splice(0).reverse()) await ending();
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 10 });
  }
}

export async function inScope<T>(work: (scope: Scope) => Promise<T>): Promise<T> {
  const scope = new Scope();
  const interrupt = (): void => void scope.close().finally(() => process.exit(130));
  process.on('SIGINT', interrupt).on('SIGTERM', interrupt);
  try {
    return await work(scope);
  } finally {
    await scope.close();
    process.off('SIGINT', interrupt).off('SIGTERM', interrupt);
  }
}
