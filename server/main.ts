import { pino, type Logger } from 'pino';
import { readConfig, type Config } from './config';
import { startEmbeddedDatabase } from './db/embedded';
import { keepSecret, prepareDataFolder, recordAddress } from './host/data-folder';
import { createPages } from './host/pages';
import { explainStartFailure } from './host/start-failure';
import { Teardown } from './host/teardown';
import { welcome } from './host/welcome';

export type ServeOptions = {
  /** Run the pages and the examples from their source. */
  dev: boolean;
};

async function start(config: Config, { dev }: ServeOptions, log: Logger, teardown: Teardown): Promise<void> {
  const soleNode = !config.databaseUrl;
  if (soleNode || config.examples) await prepareDataFolder(config.dataDir);
  const databaseUrl = config.databaseUrl ?? teardown.add(await startEmbeddedDatabase(config.dataDir, { log })).url;
  const secret = config.secret ?? (await keepSecret(config.dataDir));

  // Loaded late, so that a wrong setting or a busy folder is reported at once.
  const { startExamples } = await import('./host/examples');
  const examples = config.examples ? teardown.add(startExamples(config, dev, log)) : undefined;
  const { startNode } = await import('./node');
  const pages = teardown.add(createPages(config, dev));
  const node = await startNode({ config, secret, databaseUrl, log, soleNode, pages });
  teardown.add({ stop: () => node.close() });

  const { syncExamples } = await import('./host/install-examples');
  await syncExamples(node.services, await examples?.listening);
  if (soleNode) await recordAddress(config, databaseUrl);
  log.info({ url: config.url }, 'ready');
  process.stdout.write(welcome(config, await node.services.auth.firstAdminLink()));
}

/** Starts Fermata as the environment's settings say. It then runs until a signal stops it. */
export async function serve(options: ServeOptions): Promise<void> {
  const config = readConfig(process.env);
  const formatters = { level: (level: string): object => ({ level }) };
  const log = pino({ level: config.logLevel, timestamp: pino.stdTimeFunctions.isoTime, formatters }, process.stderr);
  // Graphile Worker leaves promises dangling when connections break. Ending the node would interrupt its calls in flight.
  process.on('unhandledRejection', (error) => log.error({ err: error }, 'unhandled rejection'));
  const teardown = new Teardown(log);
  const started = start(config, options, log, teardown);
  teardown.runOnSignal(started);
  try {
    await started;
  } catch (error) {
    await teardown.run();
    throw await explainStartFailure(error, config);
  }
}
