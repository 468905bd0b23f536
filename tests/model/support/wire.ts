export type Reply = {
  /** Signed reasoning. With empty text it is redacted or encrypted. */
  reasoning?: { text: string; signature: string };
  text?: string[];
  calls?: { name: string; text: string; id?: string }[];
  end?: 'length' | 'filter';
};

export type Schema = { type?: unknown; items?: unknown; properties?: Record<string, unknown> };
export type Declared = { name: string; description: string };

/** A request in terms that all formats share. */
export type Seen = {
  userTexts: string[];
  calls: { name: string; input: unknown }[];
  results: { text: string; isError?: boolean }[];
  signatures: string[];
  tools: (Declared & { schema: Schema })[];
};

/** One provider's streaming API. `read` throws a `Refused` for what the real service answers with a 400. */
export type Wire = {
  id: string;
  path: string;
  keyHeader: string;
  /** Each format declares the type of its own body. */
  read(body: never): Seen;
  /** JSON texts. The answer is complete only with the last one. */
  events(reply: Reply): string[];
  overloadedEvent: object;
  errorBody(status: number, message: string): object;
  tooLong: string;
  badSignature: string;
};

export class Refused extends Error {}

export function demand(condition: unknown, message: string): asserts condition {
  if (!condition) throw new Refused(message);
}

export const nothingSeen = (): Seen => ({ userTexts: [], calls: [], results: [], signatures: [], tools: [] });

export const isObject = (value: unknown) => typeof value === 'object' && value !== null && !Array.isArray(value);

export const halves = (text: string) => [text.slice(0, text.length >> 1), text.slice(text.length >> 1)];

export const toJson = (events: unknown[]) => events.map((event) => JSON.stringify(event));

export function demandName(name: string) {
  demand(/^[\w-]{1,64}$/.test(name), `Invalid function name ${name}`);
}

export function demandObjectSchema(schema: Schema) {
  demand(schema.type === 'object' && isObject(schema.properties), 'The schema must be an object with properties');
  const keyword = ['oneOf', 'anyOf', 'allOf', 'enum', 'not', '$ref'].find((each) => each in schema);
  demand(!keyword, `The schema does not support ${keyword} at the top level`);
  JSON.stringify(schema, (_, node: Schema | null) => {
    demand(node?.type !== 'array' || isObject(node.items), 'An array schema needs one schema as its items');
    return node;
  });
}
