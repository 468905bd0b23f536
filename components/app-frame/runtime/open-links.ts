import type { PageLink } from './page-link';

/** The sandbox opens no windows, and following a link in place would end the frame. So the page opens them. */
export function openLinksThroughPage(page: PageLink): void {
  // On the window, so that the app's own handlers run first and can cancel.
  window.addEventListener('click', (event) => {
    const link = event.target instanceof Element ? event.target.closest('a[href]') : null;
    const url = link?.getAttribute('href') ?? '';
    if (!link || event.defaultPrevented || url.startsWith('#')) return;
    if (link.hasAttribute('download') && /^(blob|data):/.test(url)) return;
    event.preventDefault();
    page.send({ type: 'open', url });
  });

  window.open = (url): null => {
    page.send({ type: 'open', url: String(url) });
    return null;
  };
}
