import { isHosted, type ManifestSkill } from './fields';
import { AppFiles } from './files';
import { chunksOf } from './imports';
import { normalisePath } from './paths';
import { readManifest } from './read';

/** The file that joins the system prompt, if this is that kind of skill. */
export function skillFile({ content, appendsTo = 'system' }: ManifestSkill): string | undefined {
  if (content === undefined || appendsTo !== 'system') return undefined;
  return /\.md$/i.test(content) ? content : normalisePath(`${content}/SKILL.md`);
}

/**
 * The paths of the files that an install reads. Modules import further files, so ask again with those that have been
 * read until the list stops growing. Throws a `ManifestError` if the manifest itself is wrong.
 */
export function neededFiles(manifestText: string, filesSoFar: Record<string, string> = {}): string[] {
  const { contributes, locales } = readManifest(manifestText).manifest;
  const modules = contributes.ui.filter(isHosted).flatMap(({ module }) => module ?? []);
  const files = new AppFiles(filesSoFar);
  const named = [
    ...contributes.tools.flatMap(({ inputSchema, outputSchema }) => [inputSchema, outputSchema]),
    ...contributes.skills.map(skillFile),
    ...modules.flatMap(({ entry, styles }) => [entry, styles]),
    ...Object.values(locales?.files ?? {}),
    ...chunksOf(
      modules.map(({ entry }) => entry),
      (path) => files.peek(path),
    ),
  ];
  return [...new Set(named.filter((path) => typeof path === 'string'))];
}
