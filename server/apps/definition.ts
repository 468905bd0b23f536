import type { Route } from './types';

export const COMPLETE_GRANT = 'core.app-operations.complete:write';
export const JOB_GRANT = 'core.tokens.issueJobCallback:write';
export const ENDED_EVENT = 'app-operation.ended';

export type JsonSchema = Record<string, unknown>;
export type Draft = '2020-12' | 'draft-07';
export type StoredSchema = { draft: Draft; schema: JsonSchema };

export type ToolDefinition = {
  name: string;
  description: string;
  route: Route;
  input: StoredSchema;
  output?: StoredSchema;
  timeoutMs: number;
  failureMode: 'skip' | 'abort';
};

export type SkillDefinition = { name: string; description?: string; text: string };

export type Surface = {
  id: string;
  surface: 'tool-view' | 'composer-panel';
  label?: string;
  toolNames: string[];
  renderBeforeOutput: boolean;
  /** `entry` and `styles` are keys of `AppAssets.files`. */
  module: { entry: string; export: string; styles?: string };
};

/** A manifest, checked and resolved for one environment. It is stored as JSON, so a new field must be optional. */
export type AppDefinition = {
  appId: string;
  version: string;
  displayName: string;
  description?: string;
  /** Each as `tool:scope`. */
  grants: string[];
  /** With no trailing slash. */
  baseUrl?: string;
  healthUrl?: string;
  tools: ToolDefinition[];
  skills: SkillDefinition[];
  ui: Surface[];
  noticeRoute?: Route;
  /** Paths under `baseUrl` that only Core calls, and the bridge refuses. */
  corePaths: string[];
  warnings: string[];
};

export type AppAssets = {
  files: Record<string, string>;
  locales: { default: string; messages: Record<string, Record<string, unknown>> };
};
