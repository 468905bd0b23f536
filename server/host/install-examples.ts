import { existsSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { AppDefinition } from '../apps/definition';
import { readAppFolder } from '../apps/folder';
import { installApp } from '../apps/install';
import { packageRoot } from '../package-root';
import { uninstallApp } from '../runs/uninstall';
import type { Services } from '../services';
import { examplesFolder, type RunningExamples } from './examples';

/** Added as an example is installed, so it tells one from someone's own app with the same id, even a copy of it. */
const DESCRIPTION = 'An example that Fermata runs itself. FERMATA_EXAMPLES=0 removes it.';

/** Installs the running examples or, now that they are off, uninstalls those that an earlier start of this node ran. */
export async function syncExamples(services: Services, running: RunningExamples | undefined): Promise<void> {
  const record = join(examplesFolder(services.config), 'installed');
  if (!running && !existsSync(record)) return;

  const installed = await services.db.prisma.installation.findMany({
    where: { environment: 'production', uninstalledAt: null },
    select: { id: true, appId: true, definition: true },
  });
  const isExample = (app: { definition: string }): boolean =>
    (JSON.parse(app.definition) as AppDefinition).description === DESCRIPTION;

  if (!running) {
    for (const { id } of installed.filter(isExample)) await uninstallApp(services, id);
    await rm(record);
    return;
  }
  await writeFile(record, '');
  for (const appId of running.appIds) {
    if (installed.some((app) => app.appId === appId && !isExample(app))) {
      services.log.warn({ appId }, 'left an example out, since an installed app has its id');
      continue;
    }
    const { manifest, files } = await readAppFolder(join(packageRoot, 'examples', appId));
    const baseUrl = `${running.url}/${appId}`;
    await installApp(services, { manifest: `${manifest}\ndescription: ${DESCRIPTION}`, files, baseUrl });
  }
}
