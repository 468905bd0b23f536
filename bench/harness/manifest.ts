import { stringify } from 'yaml';
import { TOOL } from './tool';

export type AppShape = { appId?: string; version?: string; tools?: number; contributes?: object };

/** The mock app's manifest. All its tools behave alike, so the model may call any. */
export function manifestOf(appUrl: string, { appId = 'expenses', tools = 1, ...shape }: AppShape = {}): string {
  const tool = (_: unknown, index: number): object => ({
    name: `${TOOL.name}${index || ''}`,
    description: TOOL.description,
    route: `POST ${TOOL.path}${index || ''}`,
    // Schemas that differ cannot share a compiled validator.
    inputSchema: { ...TOOL.inputSchema, ...(index > 0 && { maxProperties: 2 + index }) },
  });
  const manifest = {
    appId,
    version: shape.version ?? '1.0.0',
    coreToolGrants: ['core.app-operations.complete', 'core.tokens.issueJobCallback'].map((name) => ({
      tool: name,
      scope: 'write',
    })),
    contributes: { tools: Array.from({ length: tools }, tool), ...shape.contributes },
    service: { baseUrl: appUrl },
    health: { url: `${appUrl}/health` },
  };
  return stringify(manifest, { aliasDuplicateObjects: false });
}
