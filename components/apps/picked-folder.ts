/** A folder that the user chose. None of its files has been read yet. */
export type PickedFolder = { pickedAt: number; name: string; files: Map<string, File> };

/** A fault of the folder, found before anything was sent. */
export class FolderError extends Error {}

const MANIFEST_NAMES = ['manifest.yaml', 'manifest.yml', 'manifest.json'];

export function toPickedFolder(list: FileList): PickedFolder {
  const files = [...list];
  const name = files[0]?.webkitRelativePath.split('/')[0] ?? '';
  const pathOf = (file: File): string => file.webkitRelativePath.slice(name.length + 1).normalize('NFC');
  return { pickedAt: Date.now(), name, files: new Map(files.map((file) => [pathOf(file), file])) };
}

async function readText(path: string, file: File): Promise<string> {
  const bytes = await file.arrayBuffer().catch(() => {
    throw new FolderError(`${path} has changed or moved since you chose the folder. Choose the folder again.`);
  });
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new FolderError(`${path} is not UTF-8 text: save it as UTF-8.`);
  }
}

export async function readManifest({ name, files }: PickedFolder): Promise<string> {
  for (const path of MANIFEST_NAMES) {
    const file = files.get(path);
    if (file) return readText(path, file);
  }
  const nested = [...files.keys()].find((path) => path.endsWith('/manifest.yaml') && !path.includes('node_modules/'));
  throw new FolderError(
    `${name} has no manifest.yaml. ${nested ? `Choose the folder that holds ${nested}.` : 'Choose an app’s folder.'}`,
  );
}

/** A missing file is left out, for the server to report at the field that names it. */
export async function readFiles(
  { files }: PickedFolder,
  paths: string[],
  maxBytes: number,
): Promise<Record<string, string>> {
  const texts = new Map<string, string>();
  let bytes = 0;
  for (const path of paths) {
    const file = files.get(path);
    if (!file) continue;
    bytes += file.size;
    if (bytes > maxBytes) throw new FolderError(`${path} takes the app’s files past ${maxBytes / 2 ** 20} MiB.`);
    texts.set(path, await readText(path, file));
  }
  return Object.fromEntries(texts);
}
