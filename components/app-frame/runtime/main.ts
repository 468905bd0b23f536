import type { FrameSetup } from '../protocol';
import { startSurface } from './start-surface';

function onSetup(event: MessageEvent<FrameSetup>): void {
  const [port] = event.ports;
  // Other apps' frames can post to this one, too.
  if (event.source !== window.parent || !port) return;
  window.removeEventListener('message', onSetup);
  void startSurface(event.data, port);
}

// This page runs whatever code it is handed, so outside a sandbox it must do nothing.
if (window.origin === 'null') window.addEventListener('message', onSetup);
