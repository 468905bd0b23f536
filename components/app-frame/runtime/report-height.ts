import type { PageLink } from './page-link';

/** Tells the page the content's height, now and whenever it changes. Returns the function that stops it. */
export function reportHeight(container: HTMLElement, page: PageLink): () => void {
  let reported: number | undefined;
  const measure = (): void => {
    const height = Math.ceil(container.getBoundingClientRect().height);
    if (height !== reported) page.send({ type: 'rendered', height });
    reported = height;
  };

  const resizes = new ResizeObserver(measure);
  resizes.observe(container);
  // Browsers pause ResizeObservers in a frame that is out of sight, as an empty panel is.
  const mutations = new MutationObserver(measure);
  mutations.observe(container, { subtree: true, childList: true, attributes: true, characterData: true });
  measure();

  return () => {
    resizes.disconnect();
    mutations.disconnect();
  };
}
