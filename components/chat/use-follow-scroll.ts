import { useCallback, useLayoutEffect, useRef, useState, type RefObject } from 'react';

const AT_BOTTOM_PX = 24;
const ROUNDING_PX = 2;

export type FollowScroll = {
  scrollerRef: RefObject<HTMLDivElement | null>;
  following: boolean;
  follow: () => void;
};

/**
 * Keeps a scroller at its bottom as its one child grows, until the reader scrolls up.
 * When `firstId` changes, content was added above: the reader keeps their place.
 */
export function useFollowScroll(firstId: string | undefined): FollowScroll {
  const scrollerRef = useRef<HTMLDivElement>(null);
  const place = useRef({ following: true, top: 0, fromEnd: 0, scrollHeight: 0, clientHeight: 0 });
  const [following, setFollowing] = useState(true);

  const follow = useCallback(() => {
    place.current.following = true;
    setFollowing(true);
    scrollerRef.current?.scrollTo({ top: scrollerRef.current.scrollHeight });
  }, []);

  useLayoutEffect(() => {
    const scroller = scrollerRef.current;
    if (!scroller?.firstElementChild) return;

    const notePlace = (): void => {
      const { scrollTop, scrollHeight, clientHeight } = scroller;
      const gap = scrollHeight - scrollTop - clientHeight;
      const last = place.current;
      // The browser also moves up, when the content shrinks or the view grows. That is not the reader leaving.
      const readerMovedUp =
        scrollTop < last.top && scrollHeight >= last.scrollHeight && clientHeight <= last.clientHeight;
      const follows = readerMovedUp ? gap <= ROUNDING_PX : last.following || gap <= AT_BOTTOM_PX;
      place.current = {
        following: follows,
        top: scrollTop,
        fromEnd: scrollHeight - scrollTop,
        scrollHeight,
        clientHeight,
      };
      setFollowing(follows);
    };
    // Whoever unfolds something wants to read it from its top.
    const stayOnUnfold = ({ target }: Event): void => {
      if ((target as Element).closest('[aria-expanded=false]')) place.current.following = false;
    };
    const resizes = new ResizeObserver(() => {
      if (place.current.following) scroller.scrollTop = scroller.scrollHeight;
      notePlace();
    });
    resizes.observe(scroller);
    resizes.observe(scroller.firstElementChild);
    scroller.addEventListener('scroll', notePlace, { passive: true });
    scroller.addEventListener('click', stayOnUnfold);
    return () => {
      resizes.disconnect();
      scroller.removeEventListener('click', stayOnUnfold);
      scroller.removeEventListener('scroll', notePlace);
    };
  }, []);

  useLayoutEffect(() => {
    const scroller = scrollerRef.current;
    scroller?.scrollTo({ top: scroller.scrollHeight - (place.current.following ? 0 : place.current.fromEnd) });
  }, [firstId]);

  return { scrollerRef, following, follow };
}
