import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { readAppFolder } from '../apps/folder';
import { installApp } from '../apps/install';
import type { AppDefinition } from '../apps/definition';
import { packageRoot } from '../package-root';
import { uninstallApp } from '../runs/uninstall';
import type { Services } from '../services';
import { readPrivateFile, writePrivateFile } from './data-folder';
import { examplesFolder, type RunningExamples } from './examples';

/**
 * Installs the running examples, or uninstalls those of an earlier start now that they are off. An installation counts
 * as an example only if it points at the examples' process: someone's own app may have the same id, and is left alone.
 */
export async function syncExamples(services: Services, running: RunningExamples | undefined): Promise<void> {
  const record = join(examplesFolder(services.config), 'installed-at');
  const earlierUrl = await readPrivateFile(record);
  if (!running && !earlierUrl) return;

  const installed = await services.db.prisma.installation.findMany({
    where: { environment: 'production', uninstalledAt: null },
    select: { id: true, appId: true, definition: true },
  });
  const isExample = ({ appId, definition }: (typeof installed)[number]): boolean => {
    const { baseUrl } = JSON.parse(definition) as AppDefinition;
    return [earlierUrl, running?.url].some((url) => url && baseUrl === `${url}/${appId}`);
  };

  if (!running) {
    for (const { id } of installed.filter(isExample)) await uninstallApp(services, id);
    await rm(record);
    return;
  }
  const taken = new Set(installed.filter((app) => !isExample(app)).map(({ appId }) => appId));
  for (const appId of running.appIds) {
    if (taken.has(appId)) {
      services.log.warn({ appId }, 'left an example out, since an installed app has its id');
      continue;
    }
    const source = await readAppFolder(join(packageRoot, 'examples', appId));
    await installApp(services, { ...source, baseUrl: `${running.url}/${appId}` });
  }
  await writePrivateFile(record, running.url);
}
