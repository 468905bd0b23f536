import { type Document, isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, visit } from 'yaml';
import type { YAMLError } from 'yaml';
import { LIMITS } from '../../limits';
import { APP_LIMITS, describeBytes } from '../limits';
import { type FieldPath, ManifestError, problemAt } from './problems';

export type YamlSource = { value: unknown; lineOf: (path: FieldPath) => number };

const refusal = (message: string, line?: number): ManifestError => new ManifestError([problemAt([], line, message)]);

function describeSyntaxError({ code, message, pos }: YAMLError, text: string): string {
  if (code === 'MULTIPLE_DOCS') return 'holds more than one YAML document';
  if (code === 'RESOURCE_EXHAUSTION') return 'is nested too deep';
  // Text copied from a web page has these, and they look like spaces.
  const hint = text.slice(...pos).includes('\u00a0') ? ' (a no-break space stands where a space should)' : '';
  return `is not valid YAML: ${message}${hint}`;
}

/** Where a field starts or, if it is missing, its nearest parent. */
function offsetOf(document: Document, path: FieldPath): number {
  let node: unknown = document.contents;
  let offset = document.contents?.range?.[0] ?? 0;
  for (const step of path) {
    if (isAlias(node)) node = node.resolve(document);
    const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && String(key.value) === step) : undefined;
    const start = isSeq(node) ? node.items[Number(step)] : pair?.key;
    if (!isNode(start)) break;
    offset = start.range?.[0] ?? offset;
    node = pair ? pair.value : start;
  }
  return offset;
}

/** The library's own check for repeated keys, and its lookup of aliases, take quadratic time. */
function checkNodes(document: Document, lineAt: (offset?: number) => number): void {
  let aliases = 0;
  visit(document, {
    Alias(_key, alias) {
      if (++aliases > APP_LIMITS.aliases) {
        throw refusal(`has more than ${APP_LIMITS.aliases} aliases`, lineAt(alias.range?.[0]));
      }
    },
    Map(_key, map) {
      const seen = new Set<string>();
      for (const { key } of map.items) {
        if (!isScalar(key)) throw refusal('has a key that is not plain text', lineAt(map.range?.[0]));
        const name = String(key.value);
        if (seen.has(name)) throw refusal(`has the key "${name}" twice`, lineAt(key.range?.[0]));
        seen.add(name);
      }
    },
  });
}

/** Aliases share memory, so a small text can stand for a huge or endless value. */
function checkExpansion(root: unknown): void {
  let room = APP_LIMITS.definitionBytes;
  function measure(value: unknown, depth: number): void {
    room -= typeof value === 'string' ? value.length + 1 : 1;
    if (room < 0) throw refusal(`has aliases that expand to more than ${describeBytes(APP_LIMITS.definitionBytes)}`);
    if (typeof value !== 'object' || value === null) return;
    if (depth > LIMITS.jsonDepth) {
      throw refusal(`is nested more than ${LIMITS.jsonDepth} levels deep, or has an alias inside its own anchor`);
    }
    for (const [key, child] of Object.entries(value)) {
      room -= key.length;
      measure(child, depth + 1);
    }
  }
  measure(root, 1);
}

export function readYaml(saved: string): YamlSource {
  const text = saved.replaceAll(/\r\n?/g, '\n');
  const lineCounter = new LineCounter();
  const lineAt = (offset = 0): number => Math.max(1, lineCounter.linePos(offset).line);
  try {
    const document = parseDocument(text, {
      lineCounter,
      schema: 'core',
      merge: true,
      resolveKnownTags: false,
      uniqueKeys: false,
      prettyErrors: false,
      logLevel: 'error',
    });
    const [error] = document.errors;
    if (error) throw refusal(describeSyntaxError(error, text), lineAt(error.pos[0]));
    checkNodes(document, lineAt);
    // YAML reads `version: 1.10` as the number 1.1.
    const version = document.get('version', true);
    if (isScalar(version) && typeof version.value === 'number') version.value = version.source;
    const value: unknown = document.toJS({ maxAliasCount: APP_LIMITS.aliases + 1 });
    checkExpansion(value);
    return { value, lineOf: (path) => lineAt(offsetOf(document, path)) };
  } catch (error) {
    if (error instanceof ManifestError) throw error;
    // The library throws for an unknown alias, an alias bomb, a bad merge, and nesting that exhausts the stack.
    throw refusal(
      error instanceof RangeError ? 'is nested too deep' : `is not valid YAML: ${(error as Error).message}`,
    );
  }
}
