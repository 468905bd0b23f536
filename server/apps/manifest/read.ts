import { APP_LIMITS, describeBytes } from '../limits';
import { describeIssue, type Manifest, manifestSchema } from './fields';
import { type FieldPath, Findings, ManifestError, problemAt } from './problems';
import { readYaml } from './yaml';

const MAX_IGNORED = 200;

const isContainer = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;

/** The fields that were written but that parsing dropped. */
function* ignoredFields(written: unknown, parsed: unknown, path: FieldPath): Generator<FieldPath> {
  if (written === parsed || !isContainer(written) || !isContainer(parsed)) return;
  for (const [key, value] of Object.entries(written)) {
    const field = [...path, Array.isArray(written) ? Number(key) : key];
    if (Object.hasOwn(parsed, key)) yield* ignoredFields(value, parsed[key], field);
    else yield field;
  }
}

/** Checks the manifest's own text. The files that it names are not needed yet. */
export function readManifest(text: string): { manifest: Manifest; findings: Findings } {
  if (Buffer.byteLength(text) > APP_LIMITS.manifestBytes) {
    throw new ManifestError([problemAt([], undefined, `is larger than ${describeBytes(APP_LIMITS.manifestBytes)}`)]);
  }
  const { value, lineOf } = readYaml(text);
  const findings = new Findings(lineOf);
  const parsed = manifestSchema.safeParse(value, { error: describeIssue });
  if (!parsed.success) {
    for (const { path, message } of parsed.error.issues) findings.refuse(path, message);
    throw new ManifestError(findings.problems);
  }
  const ignored = [...ignoredFields(value, parsed.data, [])];
  for (const path of ignored.slice(0, MAX_IGNORED)) findings.warn(path, 'is ignored: Fermata does not act on it');
  if (ignored.length > MAX_IGNORED) findings.warn([], `has ${ignored.length - MAX_IGNORED} more ignored fields`);
  return { manifest: parsed.data, findings };
}
