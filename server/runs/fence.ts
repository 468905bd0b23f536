import type { Lease } from '../operations/transition';

/** The arguments that let a routine refuse a node which has lost the run. */
export type Fence = { conversationId: string; runId: string; lease: number };

export function fenceOf({ conversationId, runId, number }: Lease): Fence {
  return { conversationId, runId, lease: number };
}
