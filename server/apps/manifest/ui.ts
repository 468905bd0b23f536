import type { AppAssets, Surface } from '../definition';
import { APP_LIMITS } from '../limits';
import { type Context, refuseRepeats } from './context';
import { isHosted } from './fields';
import { chunksOf } from './imports';

const SLOTS = { 'tool-view': 'chat.message.inline.below', 'composer-panel': 'chat.composer.panel' };

function readChunks(ui: Surface[], { files, findings }: Context): [string, string][] {
  const path = ['contributes', 'ui'];
  const chunks = chunksOf(
    ui.map(({ module }) => module.entry),
    (file) => files.peek(file),
  );
  if (chunks.length > APP_LIMITS.chunks)
    findings.refuse(path, `has modules that import more than ${APP_LIMITS.chunks} files`);
  return chunks.flatMap((file): [string, string][] => {
    if (files.peek(file) !== undefined) return [[file, findings.attempt(path, () => files.text(file)) ?? '']];
    findings.warn(path, `imports ${file}, which is missing: a view that needs it will not load`);
    return [];
  });
}

function describeOther({
  id,
  surface = 'UI',
  kind = 'nativeModule',
}: Partial<Record<'id' | 'surface' | 'kind', string>>): string {
  return `${id ? `"${id}", ` : ''}a ${surface} surface of kind ${kind}`;
}

export function resolveUi(context: Context): { ui: Surface[]; files: AppAssets['files'] } {
  const { manifest, files, findings } = context;
  const { ui: entries, tools } = manifest.contributes;
  const texts = new Map<string, string>();
  const viewed = new Set<string>();
  refuseRepeats(
    entries.map((entry) => (isHosted(entry) ? entry : {})),
    ['contributes', 'ui'],
    'id',
    findings,
  );

  const ui = entries.flatMap((entry, index): Surface[] => {
    const path = ['contributes', 'ui', index];
    if (!isHosted(entry)) {
      if (!entry.surface && (entry.kind ?? 'nativeModule') === 'nativeModule')
        findings.refuse([...path, 'surface'], 'is required');
      else findings.warn(path, `is ignored: Fermata does not show ${describeOther(entry)}`);
      return [];
    }
    const {
      surface,
      id = `${surface}-${index}`,
      slot = SLOTS[surface],
      label,
      toolNames,
      renderBeforeOutput = false,
      module,
    } = entry;
    if (slot !== SLOTS[surface])
      findings.warn([...path, 'slot'], `is ignored: a ${surface} shows in ${SLOTS[surface]}`);
    if (surface === 'tool-view') {
      if (toolNames.length === 0) findings.refuse([...path, 'toolNames'], 'must name the tools that this view shows');
      toolNames.forEach((name, position) => {
        const field = [...path, 'toolNames', position];
        if (!tools.some((tool) => tool.name === name))
          findings.refuse(field, `names "${name}", which is not a tool of this app`);
        else if (viewed.has(name)) findings.warn(field, `is ignored: "${name}" already has a view`);
        viewed.add(name);
      });
    }
    if (!module) {
      findings.refuse([...path, 'module'], 'is required');
      return [];
    }
    for (const key of ['entry', 'styles'] as const) {
      const file = module[key];
      if (file) findings.attempt([...path, 'module', key], () => texts.set(file, files.text(file)));
    }
    return [
      { id, surface, label, toolNames, renderBeforeOutput, module: { ...module, export: module.export ?? 'default' } },
    ];
  });
  return { ui, files: Object.fromEntries([...texts, ...readChunks(ui, context)]) };
}

export function resolveLocales({ manifest, files, findings }: Context): AppAssets['locales'] {
  const paths = manifest.locales?.files ?? {};
  const tags = Object.keys(paths);
  const fallback = manifest.locales?.default ?? tags[0] ?? 'en';
  if (tags.length > APP_LIMITS.locales) {
    findings.refuse(['locales', 'files'], `must have at most ${APP_LIMITS.locales} entries`);
    return { default: fallback, messages: {} };
  }
  if (tags.length > 0 && !tags.includes(fallback)) {
    findings.refuse(['locales', 'default'], `must be one of the locales in files: ${tags.join(', ')}`);
  }
  const messages = Object.entries(paths).map(([tag, path]) => {
    const read = findings.attempt(['locales', 'files', tag], () => files.object(path, APP_LIMITS.localeBytes));
    return [tag, read ?? {}] as const;
  });
  return { default: fallback, messages: Object.fromEntries(messages) };
}
