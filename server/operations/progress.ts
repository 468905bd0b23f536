import { type OperationReply, operationStatusSchema } from 'fermata-sdk/wire';
import { z } from 'zod';
import { parseExact } from '../json/exact';
import type { Services } from '../services';
import { askAsApp } from './admit';
import type { Credential } from './credential';

type Needs = Pick<Services, 'transition' | 'hub'>;

const operationSchema = z.object({ status: operationStatusSchema, data: z.string().nullable(), expiresAt: z.string() });

function toReply(operationId: string, value: unknown): OperationReply {
  const { status, data, expiresAt } = operationSchema.parse(value);
  return { operationId, status, data: data === null ? null : parseExact(data), expiresAt };
}

export async function readOperation(
  services: Needs,
  credential: Credential,
  operationId: string,
): Promise<OperationReply> {
  return toReply(operationId, await askAsApp(services, 'read_operation', credential, { operationId }));
}

/** `data` is JSON text. What is left out stays as it is. */
export async function reportProgress(
  services: Needs,
  credential: Credential,
  operationId: string,
  progress: { data?: string; expiresInSeconds?: number },
): Promise<OperationReply> {
  return toReply(operationId, await askAsApp(services, 'report_progress', credential, { operationId, ...progress }));
}
