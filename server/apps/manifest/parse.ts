import type { Environment } from '../../environment';
import { type AppAssets, type AppDefinition, COMPLETE_GRANT, JOB_GRANT } from '../definition';
import { resolveAddresses } from './addresses';
import { type Context, pathOfRoute } from './context';
import { createBudget, resolveNoticeRoute, resolveSkills, resolveTools } from './contributions';
import { AppFiles } from './files';
import { ManifestError } from './problems';
import { readManifest } from './read';
import { resolveLocales, resolveUi } from './ui';

export type AppSource = {
  /** YAML text. */
  manifest: string;
  /** The text of the files that the manifest names, by path. */
  files?: Record<string, string>;
  environment?: Environment;
  /** Replaces `service.baseUrl`, for an app whose port is only known once it runs. */
  baseUrl?: string;
};

export type ParsedApp = { definition: AppDefinition; assets: AppAssets; warnings: string[] };

function resolveGrants({ manifest, findings }: Context): string[] {
  const grants = manifest.coreToolGrants.map(({ tool, scope }) => `${tool}:${scope}`);
  grants.forEach((grant, index) => {
    if (grant === COMPLETE_GRANT || grant === JOB_GRANT) return;
    findings.warn(
      ['coreToolGrants', index],
      `allows nothing: Fermata knows ${COMPLETE_GRANT} and ${JOB_GRANT}, not ${grant}`,
    );
  });
  if (grants.includes(COMPLETE_GRANT) && !grants.includes(JOB_GRANT)) {
    findings.warn(['coreToolGrants'], `lacks ${JOB_GRANT}, so every wait ends at 60 s`);
  } else if (grants.includes(JOB_GRANT) && !grants.includes(COMPLETE_GRANT)) {
    findings.warn(['coreToolGrants'], `lacks ${COMPLETE_GRANT}, so no tool can defer its result`);
  }
  return [...new Set(grants)];
}

/** Checks an app and resolves it for one environment, or throws a `ManifestError` that lists its problems. */
export function parseManifest(source: AppSource): ParsedApp {
  const { environment = 'production' } = source;
  const { manifest, findings } = readManifest(source.manifest);
  const { appId, version, displayName = appId, description, contributes, manifestSchemaVersion = 3 } = manifest;
  if (manifestSchemaVersion !== 3)
    findings.warn(['manifestSchemaVersion'], `is ${manifestSchemaVersion}, and is read as 3`);

  const { baseUrl, healthUrl } = resolveAddresses(manifest, environment, source.baseUrl, findings);
  const routes = [...contributes.tools, ...contributes.events, ...contributes.skills].flatMap(
    ({ route }) => route ?? [],
  );
  if (routes.length > 0 && !baseUrl) {
    findings.refuse(['service', 'baseUrl'], `is required in ${environment}, because the app has routes`);
  }

  const context = { manifest, findings, baseUrl, files: new AppFiles(source.files ?? {}) };
  const spend = createBudget();
  const grants = resolveGrants(context);
  const tools = resolveTools(context, spend);
  const skills = resolveSkills(context, spend);
  const noticeRoute = resolveNoticeRoute(context);
  const { ui, files } = resolveUi(context);
  const locales = resolveLocales(context);
  if (findings.problems.length > 0) throw new ManifestError(findings.problems);

  const { warnings } = findings;
  const identity = { appId, version, displayName, description };
  const service = { baseUrl, healthUrl, noticeRoute, corePaths: routes.map(pathOfRoute) };
  return {
    definition: { ...identity, ...service, grants, tools, skills, ui, warnings },
    assets: { files, locales },
    warnings,
  };
}
