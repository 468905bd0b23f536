// Makes PostgreSQL seem far away: `delay-proxy.ts <port> <its socket or loopback port> <ms per round trip>`.
import { connect, createServer } from 'node:net';

const [port, target = '', delayMs] = process.argv.slice(2);
const address = target.startsWith('/') ? { path: target } : { host: '127.0.0.1', port: Number(target), noDelay: true };

createServer({ noDelay: true }, (client) => {
  const server = connect(address);
  // Timers of one length fire in the order in which they were set.
  client.on('data', (chunk) => setTimeout(() => server.write(chunk), Number(delayMs)));
  client.on('close', () => setTimeout(() => server.end(), Number(delayMs)));
  client.on('error', () => server.destroy());
  server.on('error', () => client.destroy()).pipe(client);
}).listen(Number(port), '127.0.0.1', () => console.log('listening'));
