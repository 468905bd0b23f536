import { fileURLToPath } from 'node:url';

/** Holds for this source file and for the built server in `dist/`: both are one folder below the root. */
export const packageRoot = fileURLToPath(new URL('..', import.meta.url));
