import type { ComponentProps, ReactNode } from 'react';
import { cn } from './cn';
import { webUrl } from './web-url';

/** A link from a model or an app. It shows where it leads and opens in a new tab; anything but http(s) stays text. */
export function SafeLink({ href, children, className, ...props }: ComponentProps<'a'>): ReactNode {
  const url = webUrl(href);
  if (!url) return <span>{children}</span>;
  const showsItself = children === url.href || children === url.origin;
  return (
    <a
      {...props}
      href={url.href}
      target="_blank"
      rel="noopener noreferrer"
      className={cn('wrap-anywhere text-primary', className)}
    >
      {/* Isolated, so that a direction override in the label cannot reorder the host. */}
      <bdi className="underline decoration-current/40 underline-offset-3 hover:decoration-current">{children}</bdi>
      {!showsItself && <span className="text-[0.85em] text-muted-foreground"> ({url.host})</span>}
    </a>
  );
}
