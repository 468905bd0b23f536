import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';

/** A TCP relay between the browser and Fermata, which can break the WebSockets that pass through it. */
export async function startRelay(targetPort: number) {
  const links = new Set<{ ends: Socket[]; isWebSocket: boolean; stalled: boolean }>();
  let refusing = false;

  const server = createServer({ allowHalfOpen: true, noDelay: true }, (browser) => {
    const fermata = connect({ port: targetPort, host: '127.0.0.1', noDelay: true });
    const link = { ends: [browser, fermata], isWebSocket: false, stalled: false };
    links.add(link);
    browser.once('data', (head) => {
      link.isWebSocket = /^upgrade: websocket/im.test(head.toString());
      if (link.isWebSocket && refusing) browser.destroy();
    });
    for (const [from, to] of [
      [browser, fermata],
      [fermata, browser],
    ] as const) {
      from.on('data', (chunk) => link.stalled || to.write(chunk));
      from.on('end', () => link.stalled || to.end());
      from.on('error', () => link.stalled || to.destroy());
      from.on('close', () => link.stalled || (to.end(), links.delete(link)));
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const webSockets = () => [...links].filter(({ isWebSocket, stalled }) => isWebSocket && !stalled);

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    /** Ends every WebSocket, and refuses new ones until `mend`. */
    cut() {
      refusing = true;
      for (const { ends } of webSockets()) for (const end of ends) end.destroy();
    },
    mend: () => void (refusing = false),
    /** Every open WebSocket goes silent for good, with no word to either side, as after a change of network. */
    stall() {
      for (const link of webSockets()) link.stalled = true;
    },
    close() {
      server.close();
      for (const { ends } of links) for (const end of ends) end.destroy();
    },
  };
}
