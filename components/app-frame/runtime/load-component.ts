import { parse } from 'es-module-lexer/js';
import type { ComponentType } from 'react';
import type { ModuleRef } from '../protocol';

type Exports = Record<string, unknown>;

/** The global through which the generated import code reaches the runtime. */
const LINKER = '__fermataLinker';
const IDENTIFIERS = /[\p{ID_Start}$_][\p{ID_Continue}$]*/gu;

/** Imports an app's module from its text and picks the component that the manifest names. */
export async function loadComponent<Props>(
  module: ModuleRef,
  files: Record<string, string>,
  provided: Record<string, Exports>,
): Promise<ComponentType<Props>> {
  const exports = (await import(linker(files, provided)(module.entry))) as Exports & { surfaces?: Exports };
  const component = exports[module.export] ?? exports.surfaces?.[module.export];
  if (!component) throw new Error(`${module.entry} exports no "${module.export}", directly or in "surfaces"`);
  return component as ComponentType<Props>;
}

/** Gives a file's blob URL, with its imports pointed at the blob URLs of host modules and of the app's chunks. */
function linker(files: Record<string, string>, provided: Record<string, Exports>): (path: string) => string {
  const urls = new Map<string, string | undefined>();

  function fileUrl(path: string): string {
    const known = urls.get(path);
    if (known) return known;
    if (urls.has(path)) throw new Error(`${path} is in a cycle of static imports`);
    const source = files[path];
    if (source === undefined) throw new Error(`${path} was not installed with the app`);
    urls.set(path, undefined);
    const url = blobUrl(`${rewriteImports(path, source)}\n//# sourceURL=app:///${encodeURI(path)}`);
    urls.set(path, url);
    return url;
  }

  function rewriteImports(path: string, source: string): string {
    let rewritten = '';
    let copiedTo = 0;
    for (const found of parse(source, path)[0]) {
      if (found.type === 'dynamic') {
        rewritten += `${source.slice(copiedTo, found.importStart)}${LINKER}.importFrom(${JSON.stringify(path)})`;
        copiedTo = found.dynamicStart;
      } else if (found.type === 'static' || found.type === 'reexport-star') {
        const clause = source.slice(found.importStart, found.start);
        rewritten += source.slice(copiedTo, found.start) + resolve(found.specifier, path, clause);
        copiedTo = found.end;
      }
    }
    return rewritten + source.slice(copiedTo);
  }

  function resolve(specifier: string, importer: string, clause = ''): string {
    if (!specifier.startsWith('.')) return hostModuleUrl(specifier, clause);
    const { pathname } = new URL(specifier, `file:///${encodeURI(importer)}`);
    return fileUrl(decodeURI(pathname.slice(1)));
  }

  /**
   * An app's pages share a bundle with its tool views, and import things that Fermata lacks. Every name in the
   * import clause is therefore exported, and a missing one throws only when it is used.
   */
  function hostModuleUrl(specifier: string, clause: string): string {
    const names = new Set(['default', ...Object.keys(provided[specifier] ?? {}), ...(clause.match(IDENTIFIERS) ?? [])]);
    const lines = [...names].map(
      (name, index) =>
        `const v${index} = ${LINKER}.hostExport(${JSON.stringify(specifier)}, "${name}"); export { v${index} as ${name} };`,
    );
    return blobUrl(lines.join('\n'));
  }

  function hostExport(specifier: string, name: string): unknown {
    const exports = provided[specifier];
    if (exports && name in exports) return exports[name];
    if (exports && name === 'default') return exports;
    return function missing(): never {
      throw new Error(`Fermata does not provide "${name}" from "${specifier}"`);
    };
  }

  const importFrom = (importer: string) => async (specifier: string) =>
    (await import(resolve(specifier, importer))) as Exports;
  Object.assign(globalThis, { [LINKER]: { hostExport, importFrom } });
  return fileUrl;
}

function blobUrl(code: string): string {
  return URL.createObjectURL(new Blob([code], { type: 'text/javascript' }));
}
