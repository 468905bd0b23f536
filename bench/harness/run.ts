import { randomUUID } from 'node:crypto';

export type RunShape = {
  conversationId?: string;
  calls?: number;
  resultBytes?: number;
  /** `cancelled`: its calls get no outcomes to check. `refused`: the model refuses its first request. */
  fate?: 'completed' | 'cancelled' | 'refused';
};

/** A moment, by `performance.now()`, that one side notes and the other waits for. */
class Moment {
  reach: (at: number) => void = () => undefined;
  readonly reached = new Promise<number>((resolve) => (this.reach = resolve));
}

/** One run as the driver and the mocks see it. They share a process, and so a clock. */
export class Run {
  readonly key: string = randomUUID();
  readonly conversationId: string;
  readonly calls: number;
  readonly fate: RunShape['fate'];
  /** What the app was given for each call. */
  readonly tokens: string[] = [];
  /** The app has deferred every call. */
  readonly deferred = new Moment();
  /** The model has the request that it answers with text. */
  readonly resumed = new Moment();
  /** Nothing but a completion tells a system this. */
  readonly #receipt = randomUUID();
  readonly #resultBytes: number;
  /** Set once its tokens have been exchanged for job tokens. */
  jobId?: string;
  modelRequests = 0;
  toolRequests = 0;

  constructor({ conversationId, calls = 1, resultBytes = 0, fate = 'completed' }: RunShape) {
    this.fate = fate;
    this.conversationId = conversationId ?? this.key;
    this.calls = calls;
    this.#resultBytes = resultBytes;
  }

  get prompt(): string {
    return `Please get approval for expense ${this.key}`;
  }

  operationId(index: number): string {
    return `${this.key}.${index}`;
  }

  receipt(index: number): string {
    return `${this.#receipt}.${index}.`;
  }

  /** JSON text. A large result is many small records, which cost more to parse than one long string. */
  completion(index: number): string {
    const row = '{"id":1042,"item":"Taxi to the airport","eur":38.5}';
    const rows = `${row},`.repeat(this.#resultBytes / (row.length + 1)).slice(0, -1);
    return `{"status":"completed","result":{"receipt":"${this.receipt(index)}","approved":true,"rows":[${rows}]}}`;
  }
}
