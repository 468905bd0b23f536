'use client';

import { usePathname } from 'next/navigation';
import { useState, type ReactNode } from 'react';
import { v4 as uuid } from 'uuid';
import { conversationIdIn } from '@/components/shell/app-link';
import { Chat } from './chat';

/** Shows the conversation that the address names, or a new one under an id that is picked here. */
export function ChatRoute(): ReactNode {
  const addressed = conversationIdIn(usePathname());
  const [unused, setUnused] = useState(() => uuid());
  if (addressed === unused) setUnused(uuid());
  const id = addressed ?? unused;
  return <Chat key={id} conversationId={id} isNew={addressed === undefined} />;
}
