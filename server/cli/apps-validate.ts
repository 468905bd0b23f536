import { readAppFolder } from '../apps/folder';
import { parseManifest } from '../apps/manifest/parse';
import type { Environment } from '../environment';
import { say, warn } from './terminal';

export async function validateApp(folder: string, environment: Environment): Promise<void> {
  const { definition, warnings } = parseManifest({ ...(await readAppFolder(folder)), environment });
  for (const warning of warnings) warn(`Warning: ${warning}`);
  const tools = definition.tools.map(({ name }) => name).join(', ') || 'none';
  say(`${definition.appId} ${definition.version} is valid for ${environment}. Tools: ${tools}.`);
}
