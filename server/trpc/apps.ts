import { z } from 'zod';
import { checkHealth } from '../apps/health';
import { installApp } from '../apps/install';
import { listApps } from '../apps/list';
import { baseUrl } from '../apps/manifest/fields';
import { previewApp } from '../apps/preview';
import { listSurfaces, notInstalled, readAssets } from '../apps/surfaces';
import { environmentSchema } from '../environment';
import { uninstallApp } from '../runs/uninstall';
import { adminProcedure, memberProcedure, router, uuid } from './init';

const environment = environmentSchema.default('production');
const byInstallation = z.object({ installationId: uuid });
const appSource = z.object({
  manifest: z.string(),
  files: z.record(z.string(), z.string()).optional(),
  environment,
  baseUrl: baseUrl.optional(),
});

export const appsRouter = router({
  install: adminProcedure.input(appSource).mutation(({ ctx, input }) => installApp(ctx.services, input)),

  // A mutation only because a query's input has to fit in a URL.
  preview: adminProcedure.input(appSource).mutation(({ ctx, input }) => previewApp(ctx.services, input)),

  uninstall: adminProcedure
    .input(byInstallation)
    .mutation(({ ctx, input }) => uninstallApp(ctx.services, input.installationId)),

  list: adminProcedure.query(({ ctx }) => listApps(ctx.services)),

  health: adminProcedure.input(byInstallation).query(async ({ ctx: { services }, input }) => {
    const installation = await services.catalog.installation(input.installationId);
    if (!installation?.installed) throw notInstalled();
    return checkHealth(services.appClient, installation.definition);
  }),

  surfaces: memberProcedure
    .input(z.object({ environment }).prefault({}))
    .query(({ ctx, input }) => listSurfaces(ctx.services.catalog, input.environment)),

  assets: memberProcedure
    .input(byInstallation)
    .query(({ ctx, input }) => readAssets(ctx.services, input.installationId)),
});
