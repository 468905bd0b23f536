import { reportFailure } from '../server/cli/failure';
import { localUrl, readConfig } from '../server/config';
import { serve } from '../server/main';

try {
  const { host, port } = readConfig(process.env);
  Object.assign(process.env, {
    NODE_ENV: 'development',
    NEXT_TELEMETRY_DISABLED: '1',
    // Next asks the registry for its latest version, with no way to turn that off. This answers 404, on this machine.
    npm_config_registry: `${localUrl(host, port)}/v1/`,
  });
  await serve({ dev: true });
} catch (error) {
  await reportFailure(error);
}
