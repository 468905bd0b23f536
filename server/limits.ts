const KiB = 1024;
const MiB = 1024 * KiB;

/** The limits in docs/protocol.md. Those that the database enforces are passed to it or stated in its routines. */
export const LIMITS = {
  dataBytes: 64 * KiB,
  bodyBytes: 8 * MiB,
  jsonDepth: 128,
  modelResultBytes: 256 * KiB,
  userMessageBytes: 256 * KiB,
  callsPerStep: 128,
} as const;
