import type { ReactNode } from 'react';
import { ChatRoute } from '@/components/chat/chat-route';

/** The chat lives here and not in its two pages, so that it stays mounted when a new conversation gets its address. */
export default function ChatLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <>
      <ChatRoute />
      {children}
    </>
  );
}
