import { unescape } from 'node:querystring';

export type PathVerdict = 'allowed' | 'outside' | 'reserved';

const MAX_DECODINGS = 8;

/** The path as it was sent, and as each further proxy or router that decodes it would see it. */
function decodings(path: string): string[] {
  const views = [path];
  for (let next = unescape(path); next !== views.at(-1) && views.length <= MAX_DECODINGS; next = unescape(next))
    views.push(next);
  return views;
}

/** The segments of a path, less everything that some router disregards: case, blanks, `;parameters`, empty segments. */
function segmentsOf(path: string): string[] {
  const folded = path.normalize('NFKC').toUpperCase().toLowerCase();
  return folded
    .split(/[/\\]/)
    .map((segment) => segment.replace(/;.*/s, '').replaceAll(/[\s\p{C}]/gu, ''))
    .filter((segment) => segment !== '' && segment !== '.');
}

const beforeQuery = (path: string): string => path.replace(/[?#\0].*/s, '');

/** Rails and others route `/tools/pay.json` to `/tools/pay`. */
const matches = (asked: string, reserved: string): boolean =>
  asked === reserved || (asked.startsWith(`${reserved}.`) && !asked.includes('/', reserved.length));

/**
 * Judges a path below an app's `baseUrl`. We cannot know how the backend reads paths, so one is refused if any
 * common reading of it climbs out, or arrives at a route that only Core may call. An allowed path is sent unchanged.
 */
export function judgePath(path: string, corePaths: readonly string[]): PathVerdict {
  const views = decodings(path);
  if (views.length > MAX_DECODINGS) return 'outside';
  // URL parsers take what follows two leading slashes for a host.
  if (views.some((view) => /^[/\\]{2}/.test(view))) return 'outside';
  const readings = views.flatMap((view) => [segmentsOf(view), segmentsOf(beforeQuery(view))]);
  if (readings.some((segments) => segments.includes('..'))) return 'outside';

  const asked = readings.map((segments) => segments.join('/'));
  const reserved = corePaths
    .flatMap((corePath) => decodings(beforeQuery(corePath)))
    .map((view) => segmentsOf(view).join('/'));
  return reserved.some((route) => asked.some((reading) => matches(reading, route))) ? 'reserved' : 'allowed';
}
