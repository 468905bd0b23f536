import { useCallback, useEffect, useState, type RefObject } from 'react';
import { FrameQueue, type Claim } from './frame-queue';

const queue = new FrameQueue();
/** `scrollMargin` is what reaches into a scrolling transcript; `rootMargin` widens only the window. */
const LOOK_AHEAD = { rootMargin: '600px', scrollMargin: '600px' };

/** Whether the view at `place` may have a frame now. It calls `started` once that frame has rendered. */
export function useFrameTurn(
  place: RefObject<HTMLElement | null>,
  settled: boolean,
): { admitted: boolean; started: () => void } {
  const [admitted, setAdmitted] = useState(false);
  const [claim] = useState<Claim>(() => ({ nearViewport: false, settled, phase: 'waiting', setAdmitted }));

  useEffect(() => {
    queue.add(claim);
    const observer = new IntersectionObserver(
      (entries) => queue.change(claim, { nearViewport: entries.at(-1)?.isIntersecting === true }),
      LOOK_AHEAD,
    );
    if (place.current) observer.observe(place.current);
    return () => {
      observer.disconnect();
      queue.remove(claim);
    };
  }, [claim, place]);

  useEffect(() => {
    if (claim.settled !== settled) queue.change(claim, { settled });
  }, [claim, settled]);

  const started = useCallback(() => {
    if (claim.phase === 'starting') queue.change(claim, { phase: 'running' });
  }, [claim]);

  return { admitted, started };
}
