import { readFile, realpath, stat } from 'node:fs/promises';
import { isAbsolute, join, relative, sep } from 'node:path';
import { Refusal } from '../refusal';
import { APP_LIMITS, describeBytes } from './limits';
import { neededFiles } from './manifest/needed-files';

export type AppFolder = { manifest: string; files: Record<string, string> };

const MANIFEST_NAMES = ['manifest.yaml', 'manifest.yml', 'manifest.json'];

const refusal = (message: string): Refusal => new Refusal('BAD_REQUEST', message);

async function resolveExisting(path: string): Promise<string | undefined> {
  try {
    return await realpath(path);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ENOTDIR') return undefined;
    throw refusal(`${path} cannot be read (${code}).`);
  }
}

/** Undefined if there is no such file. */
async function readInside(root: string, path: string): Promise<string | undefined> {
  // A folder copied from macOS may have its accents decomposed.
  const file = (await resolveExisting(join(root, path))) ?? (await resolveExisting(join(root, path.normalize('NFD'))));
  if (!file) return undefined;
  const fromRoot = relative(root, file);
  if (fromRoot.split(sep)[0] === '..' || isAbsolute(fromRoot))
    throw refusal(`${path} is a link that leads out of the app’s folder.`);
  const entry = await stat(file);
  if (!entry.isFile()) throw refusal(`${path} is not a file.`);
  if (entry.size > APP_LIMITS.fileBytes)
    throw refusal(`${path} is larger than ${describeBytes(APP_LIMITS.fileBytes)}.`);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(await readFile(file));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const notText = code === 'ERR_ENCODING_INVALID_ENCODED_DATA';
    throw refusal(notText ? `${path} is not UTF-8 text: save it as UTF-8.` : `${path} cannot be read (${code}).`);
  }
}

async function readManifestFile(root: string): Promise<string | undefined> {
  for (const name of MANIFEST_NAMES) {
    const text = await readInside(root, name);
    if (text !== undefined) return text;
  }
  return undefined;
}

/**
 * Reads the manifest, the files that it names and their chunks, and nothing else. Throws a `Refusal` that names the cause.
 * A missing file is left out, for `parseManifest` to report at the field that names it.
 */
export async function readAppFolder(folder: string): Promise<AppFolder> {
  const root = await resolveExisting(folder);
  if (!root) throw refusal(`There is no folder ${folder}.`);
  const manifest = await readManifestFile(root);
  if (manifest === undefined) throw refusal(`${folder} is not an app’s folder: it has no manifest.yaml.`);
  const files = new Map<string, string>();
  const tried = new Set<string>();
  let bytes = 0;
  for (;;) {
    const untried = neededFiles(manifest, Object.fromEntries(files)).filter((path) => !tried.has(path));
    if (untried.length === 0) return { manifest, files: Object.fromEntries(files) };
    for (const path of untried) {
      tried.add(path);
      const text = await readInside(root, path);
      if (text === undefined) continue;
      bytes += Buffer.byteLength(text);
      if (bytes > APP_LIMITS.allFilesBytes) {
        throw refusal(`${path} takes the app’s files past ${describeBytes(APP_LIMITS.allFilesBytes)}.`);
      }
      files.set(path, text);
    }
  }
}
