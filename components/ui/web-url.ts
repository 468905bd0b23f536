/** The URL, if it is an absolute http(s) one. Credentials are refused: `https://bank.test@evil.test` only misleads. */
export function webUrl(href: string | undefined): URL | undefined {
  if (!href || !URL.canParse(href)) return undefined;
  const url = new URL(href);
  return ['http:', 'https:'].includes(url.protocol) && !url.username && !url.password ? url : undefined;
}
