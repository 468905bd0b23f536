/** Checks the app's own setting for where Core is. Nothing in a request may choose this: tokens are sent there. */
export function coreOrigin(coreUrl: string): string {
  if (!/^https?:\/\//i.test(coreUrl) || !URL.canParse(coreUrl)) {
    throw new TypeError(`coreUrl must be Fermata's http:// or https:// address, not ${JSON.stringify(coreUrl)}.`);
  }
  return new URL(coreUrl).origin;
}
