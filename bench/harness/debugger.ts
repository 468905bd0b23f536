import { once } from 'node:events';
import { WebSocket } from 'ws';
import { z } from 'zod';
import { parseJson } from './http';
import type { Program } from './program';
import type { Scope } from './scope';

const replySchema = z.object({
  id: z.number().optional(),
  result: z.unknown().optional(),
  error: z.unknown().optional(),
});

/** V8's inspector in a process that was started with `--inspect`. */
export class Debugger {
  #lastId = 0;

  private constructor(private readonly socket: WebSocket) {}

  static async attach(scope: Scope, program: Program): Promise<Debugger> {
    const socket = new WebSocket(/ws:\/\/127\.0\.0\.1:\S+/.exec(program.output)?.[0] ?? '', { maxPayload: 0 });
    await once(socket, 'open');
    scope.defer(() => socket.terminate());
    return new Debugger(socket);
  }

  /** A process does not exit while it is attached. */
  detach(): void {
    this.socket.terminate();
  }

  /** What survives a full collection. */
  async heapBytes(): Promise<number> {
    await this.#call('HeapProfiler.collectGarbage');
    return z.object({ usedSize: z.number() }).parse(await this.#call('Runtime.getHeapUsage')).usedSize;
  }

  /** Resolves to the text of a .cpuprofile file. */
  async profile(work: () => Promise<unknown>): Promise<string> {
    await this.#call('Profiler.enable');
    await this.#call('Profiler.setSamplingInterval', { interval: 250 });
    await this.#call('Profiler.start');
    await work();
    return JSON.stringify(z.object({ profile: z.unknown() }).parse(await this.#call('Profiler.stop')).profile);
  }

  async #call(method: string, params: object = {}): Promise<unknown> {
    const id = ++this.#lastId;
    this.socket.send(JSON.stringify({ id, method, params }));
    for (;;) {
      const [message] = (await once(this.socket, 'message')) as [Buffer];
      const reply = replySchema.parse(parseJson(message));
      if (reply.error) throw new Error(`${method} failed: ${JSON.stringify(reply.error)}`);
      if (reply.id === id) return reply.result;
    }
  }
}
