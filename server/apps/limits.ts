const KiB = 1024;
const MiB = 1024 * KiB;

/** The limits in docs/manifest.md. */
export const APP_LIMITS = {
  manifestBytes: 512 * KiB,
  aliases: 1000,
  /** Of each list: tools, skills, events, surfaces, grants. */
  entries: 256,
  schemaBytes: 256 * KiB,
  skillBytes: 64 * KiB,
  /** Schemas and skills together, counted each time they are used: they are sent to the model or kept in memory. */
  definitionBytes: MiB,
  /** Files that UI modules import. */
  chunks: 512,
  locales: 32,
  localeBytes: 256 * KiB,
  fileBytes: 8 * MiB,
  /** Half of what a tRPC request may carry, which leaves room for JSON's escapes. */
  allFilesBytes: 16 * MiB,
} as const;

export function describeBytes(bytes: number): string {
  return bytes >= MiB ? `${bytes / MiB} MiB` : `${bytes / KiB} KiB`;
}
