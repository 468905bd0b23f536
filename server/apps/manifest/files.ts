import { isJsonObject } from '../../json/exact';
import { parseUntrusted } from '../../json/untrusted';
import { APP_LIMITS, describeBytes } from '../limits';
import { normalisePath } from './paths';
import { describeProblem, FieldError, ManifestError } from './problems';
import { readYaml } from './yaml';

/** The files that came with a manifest. Reading one may throw a `FieldError` that names the file. */
export class AppFiles {
  readonly #texts: Map<string, string>;
  readonly #used = new Set<string>();
  #usedBytes = 0;

  constructor(files: Record<string, string>) {
    this.#texts = new Map(Object.entries(files).map(([path, text]) => [normalisePath(path), text]));
  }

  /** A look at a file that may not be there. It counts against no limit. */
  peek(path: string): string | undefined {
    const text = this.#texts.get(path);
    return text && text.length > APP_LIMITS.fileBytes ? '' : text;
  }

  text(path: string, maxBytes: number = APP_LIMITS.fileBytes): string {
    const text = this.#texts.get(path);
    if (text === undefined) throw new FieldError(`names the file ${path}, which is missing${this.#nearMiss(path)}`);
    const bytes = Buffer.byteLength(text);
    if (bytes > maxBytes) throw new FieldError(`names ${path}, which is larger than ${describeBytes(maxBytes)}`);
    if (!this.#used.has(path)) this.#usedBytes += bytes;
    this.#used.add(path);
    if (this.#usedBytes > APP_LIMITS.allFilesBytes) {
      throw new FieldError(
        `names ${path}, which takes the app’s files past ${describeBytes(APP_LIMITS.allFilesBytes)}`,
      );
    }
    return text.replace(/^\uFEFF/, '');
  }

  /** A JSON file, or a YAML file if its name says so. */
  object(path: string, maxBytes: number): Record<string, unknown> {
    const text = this.text(path, maxBytes);
    const value = /\.ya?ml$/i.test(path) ? parseYamlFile(path, text) : parseJsonFile(path, text);
    if (!isJsonObject(value)) throw new FieldError(`names ${path}, which must hold an object`);
    return value;
  }

  #nearMiss(path: string): string {
    const similar = [...this.#texts.keys()].find((other) => other.toLowerCase() === path.toLowerCase());
    return similar ? ` (there is ${similar}: case counts)` : '';
  }
}

function parseJsonFile(path: string, text: string): unknown {
  const parsed = parseUntrusted(text);
  if (parsed.ok) return parsed.value;
  const problem = parsed.problem.replace(
    /at position (\d+)( \(line \d+ column \d+\))?/,
    (_match, position) => `at line ${text.slice(0, Number(position)).split('\n').length}`,
  );
  throw new FieldError(`names ${path}, which ${problem.replaceAll(/\s+/g, ' ')}`);
}

function parseYamlFile(path: string, text: string): unknown {
  try {
    return readYaml(text).value;
  } catch (error) {
    if (!(error instanceof ManifestError)) throw error;
    const causes = error.problems.map((problem) => describeProblem({ ...problem, path }).slice(0, -1));
    throw new FieldError(`names a file that cannot be read: ${causes.join('; ')}`);
  }
}
