import { createValidator, type Validator } from './schemas/validator';
import { offeredName } from './tool-name';
import type { Installation, InstalledTool, Toolset } from './types';

export type CompiledInstallation = Installation & {
  tools: InstalledTool[];
  /** By the manifest's tool name. */
  outputValidators: Map<string, Validator>;
};

export function compileInstallation(installation: Installation): CompiledInstallation {
  const { app, definition } = installation;
  const outputValidators = new Map<string, Validator>();
  const tools = definition.tools.map(({ name, input, output, ...call }): InstalledTool => {
    const validateInput = createValidator(input);
    if (output) outputValidators.set(name, createValidator(output));
    return {
      ...call,
      app,
      appId: app.appId,
      name: offeredName(app.appId, name),
      toolName: name,
      inputSchema: input.schema,
      hasGrants: definition.grants.length > 0,
      checkInput: (value) => validateInput(value, 'input').join('; ') || undefined,
    };
  });
  return { ...installation, tools, outputValidators };
}

/** Skills speak of tools by the manifest's names, which are not the ones that the model is offered. */
function instructionsOf({ definition, tools }: CompiledInstallation): string[] {
  if (definition.skills.length === 0) return [];
  const names = tools.map(({ toolName, name }) => `${toolName} is ${name}`).join('; ');
  return [
    `# Skills of the app ${definition.displayName}`,
    ...(names ? [`Among your tools, ${names}.`] : []),
    ...definition.skills.map(
      ({ name, description, text }) => `## ${name}${description ? `: ${description}` : ''}\n\n${text}`,
    ),
  ];
}

export function assembleToolset(installations: CompiledInstallation[]): Toolset {
  const installed = installations.filter((installation) => installation.installed);
  const tools = installed.flatMap((installation) => installation.tools);
  return {
    instructions: installed.flatMap(instructionsOf).join('\n\n'),
    tools,
    byName: new Map(tools.map((tool) => [tool.name, tool])),
  };
}
