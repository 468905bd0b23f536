import { webUrl } from '@/components/ui/web-url';
import {
  frameMessageSchema,
  type DraftEdit,
  type FetchRequest,
  type FrameMessage,
  type FrameSetup,
  type FrameState,
  type PageMessage,
} from './protocol';
import { relayFetch } from './relay-fetch';

/** How long a frame may take to load, or to take in an update. */
export const FRAME_PATIENCE_MS = 10_000;

export type ComposerControls = { edit(edit: DraftEdit): void; focus(): void };

export type FrameEvents = {
  onRendered(height: number): void;
  onFailed(cause: string): void;
  /** Only a panel has these. */
  composer(): ComposerControls | undefined;
};

export type FrameConnection = { update(state: FrameState): void; close(): void };

/**
 * Hands a freshly loaded frame its module, and serves it from then on. Only the first message goes to the frame's
 * window. The rest use a port, which dies with the document, so a frame that navigates gets nothing more.
 */
export function connectFrame(
  frame: HTMLIFrameElement,
  installationId: string,
  setup: FrameSetup,
  events: FrameEvents,
): FrameConnection {
  const { port1: port, port2: framePort } = new MessageChannel();
  const send = (message: PageMessage): void => port.postMessage(message);
  const fetches = new Map<number, AbortController>();
  let sent = setup.state;
  let watchdog: number | undefined;

  async function serveFetch(id: number, request: FetchRequest): Promise<void> {
    const controller = new AbortController();
    fetches.set(id, controller);
    try {
      send({ type: 'fetched', id, reply: await relayFetch(installationId, request, controller.signal) });
    } catch (error) {
      send({ type: 'fetch-failed', id, message: (error as Error).message });
    } finally {
      fetches.delete(id);
    }
  }

  function serve(message: FrameMessage): void {
    switch (message.type) {
      case 'rendered':
        return events.onRendered(Math.min(message.height, setup.maxHeight));
      case 'updated':
        window.clearTimeout(watchdog);
        watchdog = undefined;
        return;
      case 'failed':
        return events.onFailed(message.cause);
      case 'fetch':
        return void serveFetch(message.id, message.request);
      case 'abort':
        return fetches.get(message.id)?.abort();
      case 'open':
        return openLink(frame, message.url);
      case 'edit':
        return events.composer()?.edit(message.edit);
      case 'focus':
        return events.composer()?.focus();
    }
  }

  port.onmessage = ({ data }: MessageEvent<unknown>): void => {
    const message = frameMessageSchema.safeParse(data);
    if (message.success) serve(message.data);
  };
  // An opaque origin has no name to target.
  frame.contentWindow?.postMessage(setup, '*', [framePort]);

  return {
    update(state) {
      const changes = Object.entries(state).filter(([key, value]) => value !== sent[key as keyof FrameState]);
      if (changes.length === 0) return;
      sent = state;
      send({ type: 'update', patch: Object.fromEntries(changes) });
      watchdog ??= window.setTimeout(() => events.onFailed('It stopped responding'), FRAME_PATIENCE_MS);
    },
    // Requests under way are left to finish: one may be the press that is completing the operation.
    close() {
      window.clearTimeout(watchdog);
      port.close();
    },
  };
}

/** Only as the user acts in that frame, and never a page of Fermata's, which would open with their session. */
function openLink(frame: HTMLIFrameElement, address: string): void {
  const url = webUrl(address);
  const userAsked = navigator.userActivation.isActive && document.activeElement === frame;
  if (url && url.origin !== window.location.origin && userAsked) window.open(url, '_blank', 'noopener,noreferrer');
}
