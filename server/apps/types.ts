import type { Environment } from '../environment';
import type { OfferedTool } from '../model/types';
import type { AppDefinition } from './definition';

/** What is needed to call an installation's backend. */
export type AppAddress = { installationId: string; appId: string; environment: Environment };

export type Route = { method: string; url: string };

export type InstalledTool = OfferedTool & {
  app: AppAddress;
  route: Route;
  timeoutMs: number;
  failureMode: 'skip' | 'abort';
  /** Whether the manifest has any grant, and so is sent a delegated token. */
  hasGrants: boolean;
  /** Says why these arguments fail `inputSchema`, if they do. */
  checkInput(input: unknown): string | undefined;
};

/** Everything installed in one environment, compiled for the run loop. */
export type Toolset = {
  /** The skills' part of the system prompt. */
  instructions: string;
  tools: readonly InstalledTool[];
  /** By the name that the model sees. */
  byName: ReadonlyMap<string, InstalledTool>;
};

export type Installation = {
  app: AppAddress;
  revision: number;
  /** False after an uninstall. */
  installed: boolean;
  definition: AppDefinition;
};

export type Catalog = {
  /** The environment's installations as they are now, uninstalled ones too. */
  installations(environment: Environment): Promise<Installation[]>;
  installation(installationId: string): Promise<Installation | undefined>;
  /** `revision` is the sum of the environment's installation revisions: a cached toolset at least that new is reused. */
  toolset(environment: Environment, revision: number): Promise<Toolset>;
  /** Where an installation takes `app-operation.ended`, even after its uninstall. */
  noticeTarget(installationId: string): Promise<{ app: AppAddress; route: Route } | undefined>;
  /** How a result (JSON text) differs from the tool's `outputSchema`. Empty when it matches or there is none. */
  outputMismatches(installationId: string, toolName: string, result: string): Promise<string[]>;
};
