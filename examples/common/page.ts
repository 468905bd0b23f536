import { OperationEndedError, UnavailableError } from 'fermata-sdk';
import type { Context } from 'hono';
import { html, raw } from 'hono/html';

export type Html = ReturnType<typeof html>;

const STYLE = `
  :root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif; }
  body { margin: 0; min-height: 100dvh; display: grid; place-items: center; background: light-dark(#f4f4f5, #111113); }
  main { box-sizing: border-box; width: min(26rem, 100% - 2rem); padding: 2rem; overflow-wrap: anywhere;
    border: 1px solid #8884; border-radius: 1rem; background: light-dark(#fff, #1c1c1f); }
  h1 { margin: 0 0 0.5rem; font-size: 1.375rem; line-height: 1.25; }
  form, label { display: grid; gap: 0.5rem; }
  input, button { min-width: 0; padding: 0.625rem 0.75rem; border: 1px solid #888a; border-radius: 0.5rem;
    font: inherit; color: inherit; background: none; }
  button { cursor: pointer; }
  button:first-of-type { margin-top: 0.5rem; border-color: #4f46e5; color: #fff; background: #4f46e5; font-weight: 600; }
  [role='alert'] { color: light-dark(#b91c1c, #fca5a5); }
  footer { margin-top: 1.5rem; font-size: 0.8125rem; color: light-dark(#52525b, #a1a1aa); }`;

/** `html` escapes every value put into it, so the model's and the user's text stays text. */
export function page(title: string, body: Html): Html {
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <link rel="icon" href="data:," />
        <title>${title}</title>
        <style>
          ${raw(STYLE)}
        </style>
      </head>
      <body>
        <main>
          <h1>${title}</h1>
          ${body}
          <footer>This page is a simulation, served by one of Fermata’s example apps.</footer>
        </main>
      </body>
    </html>`;
}

export function donePage(title: string): Html {
  return page(title, html`<p>You can close this tab and go back to the conversation.</p>`);
}

export function endedPage(c: Context): Response | Promise<Response> {
  return c.html(page('This request has ended', html`<p>Ask again in the conversation to start a new one.</p>`), 410);
}

export function errorPage(error: Error, c: Context): Response | Promise<Response> {
  if (error instanceof OperationEndedError) return endedPage(c);
  console.error(error);
  const status = error instanceof UnavailableError ? 503 : 500;
  return c.html(page('That did not go through', html`<p>Reload this page to try again.</p>`), status);
}
