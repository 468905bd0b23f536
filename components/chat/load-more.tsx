import { useEffect, useEffectEvent, useRef, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';

type LoadMoreProps = { loading: boolean; failed: boolean; onLoad: () => void; children: ReactNode };

/** The edge of a paged list. It loads as it nears the view; after a failure, only when it is pressed. */
export function LoadMore({ loading, failed, onLoad, children }: LoadMoreProps): ReactNode {
  const button = useRef<HTMLButtonElement>(null);
  const load = useEffectEvent(onLoad);

  useEffect(() => {
    if (loading || failed || !button.current) return;
    const root = button.current.closest('[data-scroller]');
    const observer = new IntersectionObserver((entries) => entries.at(-1)?.isIntersecting && load(), {
      root,
      rootMargin: '400px',
    });
    observer.observe(button.current);
    return () => observer.disconnect();
  }, [loading, failed]);

  return (
    <Button
      ref={button}
      variant="ghost"
      size="xs"
      className="mx-auto my-2 flex"
      aria-disabled={loading}
      onClick={() => loading || onLoad()}
    >
      {children}
    </Button>
  );
}
