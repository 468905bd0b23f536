import type { Services } from '../services';
import type { AppDefinition } from './definition';
import { APP_LIMITS } from './limits';
import { countPending } from './list';
import { neededFiles } from './manifest/needed-files';
import { type AppSource, parseManifest } from './manifest/parse';
import { ManifestError, type Problem } from './manifest/problems';
import { type AppSummary, summarise } from './summary';
import { requireRoomForTools } from './tool-limit';

export type Changes = { added: string[]; removed: string[]; changed: string[] };

export type Upgrade = {
  from: AppSummary;
  pending: number;
  grants: Changes;
  tools: Changes;
  skills: Changes;
  ui: Changes;
};

/** A client asks with the manifest alone, and then with `neededFiles`, until that list stops growing. */
export type Preview = { neededFiles: string[]; maxBytes: number } & (
  { ok: true; app: AppSummary; upgrade?: Upgrade } | { ok: false; problems: Problem[] }
);

function compare<Entry>(before: Entry[], after: Entry[], nameOf: (entry: Entry) => string): Changes {
  const index = (entries: Entry[]): Map<string, string> =>
    new Map(entries.map((entry) => [nameOf(entry), JSON.stringify(entry)]));
  const [old, next] = [index(before), index(after)];
  return {
    added: [...next.keys()].filter((name) => !old.has(name)),
    removed: [...old.keys()].filter((name) => !next.has(name)),
    changed: [...next.keys()].filter((name) => old.has(name) && old.get(name) !== next.get(name)),
  };
}

/** With routes relative to the service, so that a new address is one change and not one for each tool. */
function toolsOf({ tools, baseUrl = '' }: AppDefinition): AppDefinition['tools'] {
  return tools.map((tool) => ({ ...tool, route: { ...tool.route, url: tool.route.url.slice(baseUrl.length) } }));
}

function describeUpgrade(before: AppDefinition, after: AppDefinition, pending: number): Upgrade {
  return {
    from: summarise(before),
    pending,
    grants: compare(before.grants, after.grants, (grant) => grant),
    tools: compare(toolsOf(before), toolsOf(after), ({ name }) => name),
    skills: compare(before.skills, after.skills, ({ name }) => name),
    ui: compare(before.ui, after.ui, ({ id }) => id),
  };
}

/** Says what `installApp` would do, and changes nothing. */
export async function previewApp(
  services: Pick<Services, 'db' | 'catalog' | 'model'>,
  source: AppSource,
): Promise<Preview> {
  const maxBytes = APP_LIMITS.allFilesBytes;
  let needed: string[] = [];
  try {
    needed = neededFiles(source.manifest, source.files);
    const { definition } = parseManifest(source);
    const installations = await services.catalog.installations(source.environment ?? 'production');
    const present = installations.filter(({ installed }) => installed);
    requireRoomForTools(
      services.model,
      present.map((each) => each.definition),
      definition,
    );
    const current = present.find(({ app }) => app.appId === definition.appId);
    const pending = current && (await countPending(services)).get(current.app.installationId);
    const upgrade = current && describeUpgrade(current.definition, definition, pending ?? 0);
    return { ok: true, neededFiles: needed, maxBytes, app: summarise(definition), upgrade };
  } catch (error) {
    if (!(error instanceof ManifestError)) throw error;
    return { ok: false, neededFiles: needed, maxBytes, problems: error.problems };
  }
}
