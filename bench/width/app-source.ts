import { randomInt } from 'node:crypto';
import { manifestOf } from '../harness/manifest';
import type { Size } from './sizes';

export type AppSource = { manifest: string; files: Record<string, string> };

const contributes = {
  events: [{ eventType: 'app-operation.ended', route: 'POST /events' }],
  ui: [
    {
      id: 'panel',
      kind: 'nativeModule',
      surface: 'composer-panel',
      slot: 'chat.composer.panel',
      module: { entry: 'panel.js', export: 'Panel' },
    },
  ],
};

/** Each has a new version, so that installing it is never a repeat. */
export function appSource(
  appUrl: string,
  appId: string,
  { tools, moduleBytes }: Pick<Size, 'tools' | 'moduleBytes'>,
): AppSource {
  let module = 'export const Panel = () => null;\n';
  for (let line = 0; module.length < moduleBytes; line++) module += `export const label${line} = () => "${line}";\n`;
  const version = `1.0.${randomInt(1e9)}`;
  return { manifest: manifestOf(appUrl, { appId, version, tools, contributes }), files: { 'panel.js': module } };
}
