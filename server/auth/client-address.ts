import type { IncomingMessage } from 'node:http';
import ipaddr from 'ipaddr.js';

// Some proxies write the client's port too.
const WITH_PORT = /^\[(.+)\](?::\d+)?$|^([\d.]+):\d+$/;

/**
 * Who a rate limit is charged to. Each of `proxies` appends its peer to `X-Forwarded-For`, so entries further left
 * are the client's own claims. An IPv6 client is its /64, since it can pick any address in it.
 */
export function clientAddress(request: IncomingMessage, proxies: number): string {
  const forwarded = proxies > 0 ? String(request.headers['x-forwarded-for']).split(',').at(-proxies) : undefined;
  const candidates = [forwarded?.trim().replace(WITH_PORT, '$1$2'), request.socket.remoteAddress];
  const text = candidates.find((candidate) => candidate && ipaddr.isValid(candidate));
  if (!text) return 'unknown';
  const address = ipaddr.process(text);
  if (address instanceof ipaddr.IPv4) return address.toString();
  return `${new ipaddr.IPv6([...address.parts.slice(0, 4), 0, 0, 0, 0]).toString()}/64`;
}
