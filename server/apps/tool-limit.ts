import type { Model } from '../model/types';
import type { AppDefinition } from './definition';
import { ManifestError, problemAt } from './manifest/problems';

export type ToolLimit = Pick<Model, 'label' | 'maxTools'>;

const countTools = (apps: AppDefinition[]): number => apps.reduce((sum, { tools }) => sum + tools.length, 0);

/**
 * Every step offers all of an environment's tools, so one too many would fail every conversation in it.
 * A change of model can leave it over the limit already, so an upgrade that adds none is always let through.
 */
export function requireRoomForTools(
  { label, maxTools = Infinity }: ToolLimit,
  installed: AppDefinition[],
  app: AppDefinition,
): void {
  const total = countTools([app, ...installed.filter(({ appId }) => appId !== app.appId)]);
  if (total <= Math.max(maxTools, countTools(installed))) return;
  const cause = `would bring this environment to ${total} tools, and ${label} takes ${maxTools}: remove some, or uninstall another app`;
  throw new ManifestError([problemAt(['contributes', 'tools'], undefined, cause)]);
}
