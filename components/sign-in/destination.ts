/** Where to go after signing in: the page in `?next=` if it is one of ours, else the chat. */
export function destination(here: string): string {
  const { origin, searchParams } = new URL(here);
  const next = searchParams.get('next') ?? '/';
  const url = URL.canParse(next, origin) ? new URL(next, origin) : undefined;
  // The whole URL, because a path such as `//host` would name another site. A `blob:` URL has our origin too.
  return url?.href.startsWith(`${origin}/`) && !url.pathname.startsWith('/sign-in') ? url.href : `${origin}/`;
}
