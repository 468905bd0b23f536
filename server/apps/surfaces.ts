import type { Environment } from '../environment';
import { Refusal } from '../refusal';
import type { Services } from '../services';
import type { AppAssets, Surface } from './definition';
import type { Catalog } from './types';

/** What any member may know of an installation. One that was uninstalled keeps only its name, for its old cards. */
export type AppSurfaces = {
  installationId: string;
  appId: string;
  displayName: string;
  revision: number;
  installed: boolean;
  tools: { name: string; description: string }[];
  ui: Surface[];
};

export const notInstalled = (): Refusal => new Refusal('NOT_FOUND', 'No installed app has this installation id.');

export async function listSurfaces(catalog: Catalog, environment: Environment): Promise<AppSurfaces[]> {
  return (await catalog.installations(environment)).map(({ app, revision, installed, definition }) => ({
    installationId: app.installationId,
    appId: app.appId,
    displayName: definition.displayName,
    revision,
    installed,
    tools: installed ? definition.tools.map(({ name, description }) => ({ name, description })) : [],
    ui: installed ? definition.ui : [],
  }));
}

export async function readAssets({ db }: Pick<Services, 'db'>, installationId: string): Promise<AppAssets> {
  const row = await db.prisma.appAssets.findFirst({ where: { installationId, installation: { uninstalledAt: null } } });
  if (!row) throw notInstalled();
  return JSON.parse(row.content) as AppAssets;
}
