import type { FrameMessage, FrameState, PageMessage } from '../protocol';

/** The frame's end of the channel, and the state that the page has sent over it. */
export type PageLink = {
  send(message: FrameMessage): void;
  /** Returns the function that stops listening. */
  listen: (listener: (message: PageMessage) => void) => () => void;
  state(): FrameState;
};

export function linkToPage(port: MessagePort, initialState: FrameState): PageLink {
  const listeners = new Set<(message: PageMessage) => void>();
  const send = (message: FrameMessage): void => port.postMessage(message);
  let state = initialState;

  port.onmessage = ({ data: message }: MessageEvent<PageMessage>): void => {
    if (message.type === 'update') state = { ...state, ...message.patch };
    for (const listener of listeners) listener(message);
    // React renders store changes in a microtask, so a render that hangs holds this answer back.
    if (message.type === 'update') queueMicrotask(() => send({ type: 'updated' }));
  };

  return {
    send,
    listen(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    state: () => state,
  };
}
