/** What an example is told by whatever runs it. */
export type ExampleSettings = {
  coreUrl: string;
  /** The manifest's `baseUrl`, where browsers also find the example's own pages. */
  publicUrl: string;
  /** A folder of its own. */
  dataDir: string;
};

export type Example = (settings: ExampleSettings) => { fetch: (request: Request) => Response | Promise<Response> };

/** How long an example keeps its own records: well past the deadline of any operation that it starts. */
export const KEEP_MS = 8 * 86_400_000;
