import type { Config } from '../config';

/** For the person at the terminal. It stays out of the log, since the link is a credential. */
export function welcome({ url, model }: Config, signInLink: string | undefined): string {
  const lines = [`Fermata is ready at ${url}`];
  if (model.id === 'demo') lines.push('It uses the scripted demo model. Set FERMATA_MODEL for a real one.');
  if (signInLink) lines.push('', 'Sign in as the admin with this single-use link:', signInLink);
  return `\n${lines.join('\n')}\n\n`;
}
