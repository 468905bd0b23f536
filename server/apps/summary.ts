import { type AppDefinition, COMPLETE_GRANT, JOB_GRANT } from './definition';
import { offeredName } from './tool-name';

/** What an admin is shown of an app, before and after installing it. */
export type AppSummary = Pick<
  AppDefinition,
  'appId' | 'version' | 'displayName' | 'description' | 'baseUrl' | 'healthUrl' | 'warnings'
> & {
  grants: { name: string; allows: 'complete' | 'jobs' | 'nothing' }[];
  tools: { name: string; offeredName: string; description: string; timeoutMs: number; failureMode: 'skip' | 'abort' }[];
  skills: { name: string; description?: string }[];
  ui: { id: string; surface: 'tool-view' | 'composer-panel' }[];
  wantsNotices: boolean;
};

export function summarise(definition: AppDefinition): AppSummary {
  const { appId, version, displayName, description, baseUrl, healthUrl, warnings } = definition;
  return {
    ...{ appId, version, displayName, description, baseUrl, healthUrl, warnings },
    grants: definition.grants.map((name) => ({
      name,
      allows: name === COMPLETE_GRANT ? 'complete' : name === JOB_GRANT ? 'jobs' : 'nothing',
    })),
    tools: definition.tools.map(({ name, description, timeoutMs, failureMode }) => {
      return { name, offeredName: offeredName(appId, name), description, timeoutMs, failureMode };
    }),
    skills: definition.skills.map(({ name, description }) => ({ name, description })),
    ui: definition.ui.map(({ id, surface }) => ({ id, surface })),
    wantsNotices: definition.noticeRoute !== undefined,
  };
}
