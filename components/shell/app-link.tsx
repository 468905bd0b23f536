'use client';

import Link from 'next/link';
import type { ComponentProps, ReactNode } from 'react';

export const conversationPath = (conversationId: string): string => `/c/${conversationId}`;

export const conversationIdIn = (pathname: string): string | undefined =>
  /^\/c\/([^/]+)$/.exec(pathname)?.[1]?.toLowerCase();

const isChatPath = (pathname: string): boolean => pathname === '/' || conversationIdIn(pathname) !== undefined;

/** A link within Fermata. From one chat to another it changes only the address, which the chat follows: no page is fetched. */
export function AppLink({ href, ...props }: ComponentProps<typeof Link> & { href: string }): ReactNode {
  return (
    <Link
      {...props}
      href={href}
      prefetch={false}
      onNavigate={(event) => {
        if (!isChatPath(href) || !isChatPath(location.pathname)) return;
        event.preventDefault();
        if (href !== location.pathname) history.pushState(null, '', href);
      }}
    />
  );
}
