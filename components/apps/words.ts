import type { Environment } from '@/server/environment';

export const ENVIRONMENT_NAMES: Record<Environment, string> = {
  production: 'Production',
  staging: 'Staging',
  development: 'Development',
};

export const ENVIRONMENTS = Object.keys(ENVIRONMENT_NAMES) as Environment[];

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
