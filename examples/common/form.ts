import type { Context } from 'hono';

/** A submitted form's text fields. The examples' forms are all URL-encoded. */
export async function readForm(c: Context): Promise<URLSearchParams> {
  return new URLSearchParams(await c.req.text());
}
