import { randomUUID } from 'node:crypto';
import type { OfferedTool, SettledCall, StepPart, Turn } from '../../../server/model/types';

export const user = (text: string): Turn => ({ role: 'user', text });

export const step = (...parts: Extract<Turn, { role: 'assistant' }>['parts']): Turn => ({ role: 'assistant', parts });

export const said = (text: string) => step({ type: 'text', text });

export function call(output = '{"ok":true}', fields: Partial<SettledCall> = {}): SettledCall {
  const outputBytes = Buffer.byteLength(output);
  return {
    type: 'tool',
    id: randomUUID(),
    name: 'shop_pay',
    input: '{}',
    output,
    outputBytes,
    isError: false,
    ...fields,
  };
}

export function tool(appId: string, toolName: string, inputSchema: object = { type: 'object' }): OfferedTool {
  return { name: `${appId}_${toolName}`, description: `Does ${toolName}.`, inputSchema, appId, toolName };
}

/** A step's parts as they come back from the database, with every call answered. */
export function settle(parts: StepPart[], output?: string): Turn {
  const stored = JSON.parse(JSON.stringify(parts)) as StepPart[];
  return step(
    ...stored.map((part) =>
      part.type === 'tool'
        ? call(output, { name: part.name, input: part.text, providerMetadata: part.providerMetadata })
        : part,
    ),
  );
}
