import { get } from 'node:http';
import { WebSocket } from 'ws';
import { bearer } from './fermata';

export type Subscription = { url: string; key: string; path: string; input: object };

/** Opens a connection of its own, and hands on what arrives unparsed. It returns the way to close it. */
export type Transport = (subscription: Subscription, onText: (text: string) => void) => () => void;

/** As API clients subscribe. */
export const overSse: Transport = ({ url, key, path, input }, onText) => {
  const address = `${url}/api/trpc/${path}?input=${encodeURIComponent(JSON.stringify(input))}`;
  const request = get(address, { headers: bearer(key), agent: false }, (response) => {
    if (response.statusCode !== 200) throw new Error(`${path} got ${response.statusCode}.`);
    response.setEncoding('utf8').on('data', onText);
  });
  return () => request.destroy();
};

/** As a tab subscribes. */
export const overWebSocket: Transport = ({ url, key, path, input }, onText) => {
  const socket = new WebSocket(`${url.replace('http', 'ws')}/api/trpc`, { headers: bearer(key) });
  socket.on('open', () => socket.send(JSON.stringify({ id: 1, method: 'subscription', params: { path, input } })));
  socket.on('message', (data: Buffer) => {
    const text = data.toString();
    if (text === 'PING') socket.send('PONG');
    else onText(text);
  });
  return () => socket.terminate();
};
