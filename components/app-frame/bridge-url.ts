const APP_ROOT = 'https://app.invalid/';

/** Where the page reaches `path` on an installation's backend. No path leads to any other place on Fermata. */
export function bridgeUrl(installationId: string, path: string): string {
  // Resolving against a root of its own uses up every `..` before the bridge's prefix goes in front.
  const url = new URL(path, APP_ROOT);
  // A proxy may decode an escaped slash, and only then resolve the `..` beside it.
  const climbs = /(\/|%2f|%5c)(\.|%2e){2}(\/|%2f|%5c|$)/i.test(url.pathname);
  if (!url.href.startsWith(APP_ROOT) || climbs) throw new TypeError(`${path} is not a path on the app's backend`);
  return `/api/apps/${encodeURIComponent(installationId)}/fetch${url.pathname}${url.search}`;
}
