import { useQuery } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { trpc } from '@/components/trpc/client';
import type { ToolPartView } from '@/server/conversations/types';

/**
 * The transcript leaves out very large inputs and results, and a view would take that for an empty one.
 * This fetches them once they are `wanted`, and meanwhile gives the last whole part that it had.
 */
export function useWholePart(
  conversationId: string,
  part: ToolPartView,
  wanted: boolean,
  onFailed: (cause: string) => void,
): ToolPartView | undefined {
  const { client } = trpc.useUtils();
  const { toolCallId } = part;
  const { data, error } = useQuery({
    queryKey: ['whole-part', toolCallId, part.status, part.data],
    queryFn: () => client.conversations.toolCall.query({ conversationId, toolCallId }),
    enabled: wanted && part.omitted === true,
    staleTime: 'static',
  });

  useEffect(() => {
    if (error) onFailed(error.message);
  }, [error, onFailed]);

  const current = part.omitted ? data : part;
  const [last, setLast] = useState(current);
  if (current && current !== last) setLast(current);
  return current ?? last;
}
