import { IncomingMessage } from 'node:http';

/**
 * Node takes any `Upgrade` header for the end of HTTP, once a server listens for upgrades. But Java's HttpClient and
 * `curl --http2` offer `h2c` with ordinary requests, and expect an ordinary reply. Node decides by this property.
 */
export class UpgradeOnlyToWebSocket extends IncomingMessage {
  // Declared only, since the base class sets `upgrade` before a field would be initialised.
  declare private isUpgradeAsked: boolean;

  get upgrade(): boolean {
    return this.isUpgradeAsked && (this.method === 'CONNECT' || this.headers.upgrade?.toLowerCase() === 'websocket');
  }

  set upgrade(isAsked: boolean) {
    this.isUpgradeAsked = isAsked;
  }
}
