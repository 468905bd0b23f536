import { deriveKey } from '../tokens/tokens';

/** A bearer key that acts as the first admin. Whoever can read the deployment's secret can work it out. */
export function operatorKey(secret: string): string {
  return `fop_${deriveKey(secret, 'operator').toString('base64url')}`;
}
