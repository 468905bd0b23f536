import { useCallback, useLayoutEffect, useRef, useState, type RefObject } from 'react';

const AT_BOTTOM_PX = 24;

export type FollowScroll = {
  scrollerRef: RefObject<HTMLDivElement | null>;
  following: boolean;
  follow(): void;
};

/**
 * Keeps a scroller at its bottom as its one child grows, until the reader scrolls up.
 * When `firstId` changes, content was added above: the reader keeps their place.
 */
export function useFollowScroll(firstId: string | undefined): FollowScroll {
  const scrollerRef = useRef<HTMLDivElement>(null);
  const place = useRef({ following: true, top: 0, fromEnd: 0 });
  const [following, setFollowing] = useState(true);

  const follow = useCallback(() => {
    place.current.following = true;
    setFollowing(true);
    scrollerRef.current?.scrollTo({ top: scrollerRef.current.scrollHeight });
  }, []);

  useLayoutEffect(() => {
    const scroller = scrollerRef.current;
    if (!scroller?.firstElementChild) return;

    // Growth never lowers scrollTop, so only the reader, by scrolling up, ends the following.
    const notePlace = (): void => {
      const { scrollTop, scrollHeight, clientHeight } = scroller;
      const gap = scrollHeight - scrollTop - clientHeight;
      const movedUp = scrollTop < place.current.top;
      const follows = movedUp ? place.current.following && gap <= 2 : place.current.following || gap <= AT_BOTTOM_PX;
      place.current = { following: follows, top: scrollTop, fromEnd: scrollHeight - scrollTop };
      setFollowing(follows);
    };
    const resizes = new ResizeObserver(() => {
      if (place.current.following) scroller.scrollTop = scroller.scrollHeight;
      notePlace();
    });
    resizes.observe(scroller);
    resizes.observe(scroller.firstElementChild);
    scroller.addEventListener('scroll', notePlace, { passive: true });
    return () => {
      resizes.disconnect();
      scroller.removeEventListener('scroll', notePlace);
    };
  }, []);

  useLayoutEffect(() => {
    const scroller = scrollerRef.current;
    scroller?.scrollTo({ top: scroller.scrollHeight - (place.current.following ? 0 : place.current.fromEnd) });
  }, [firstId]);

  return { scrollerRef, following, follow };
}
