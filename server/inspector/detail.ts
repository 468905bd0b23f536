import type { Outcome } from '../conversations/types';
import { Prisma } from '../db/generated/client';
import { parseExact } from '../json/exact';
import { modelOutputOf } from '../operations/outcome';
import type { Services } from '../services';
import { type CallAddress, noSuchCall, readReport } from './report';
import type { CallInspection, OperationDetail, PayloadName, PayloadPreview } from './types';

const PREVIEW_CHARACTERS = 8000;

const COLUMNS = { input: 'c.input', data: 'c.data', outcome: 'c.outcome', lateOutcome: 'c.late_outcome' };

type Stored = Omit<Record<PayloadName, string | null>, 'modelOutput'>;
type ModelSource = Parameters<typeof modelOutputOf>[0];

// The outcome is only needed when nothing stands in for it, and it is small then.
const MODEL_SOURCE = Prisma.sql`CASE WHEN c.settled_at IS NOT NULL THEN json_build_object(
  'status', c.status, 'endReason', c.end_reason, 'modelOutput', c.model_output,
  'outcome', CASE WHEN c.model_output IS NULL THEN c.outcome END
) END`;

type Payloads<Value> = Record<keyof Stored, Value | null> & { model: ModelSource | null };

function payloadsAs(read: (column: string) => string): Prisma.Sql {
  const fields = Object.entries(COLUMNS).map(([name, column]) => `'${name}', ${read(column)}`);
  return Prisma.sql`json_build_object(${Prisma.raw(fields.join())}, 'model', ${MODEL_SOURCE})`;
}

const WHOLE = payloadsAs((column) => column);
// `substr` fetches and decompresses only the start of a large value, and `octet_length` none of it.
const PREVIEWS = payloadsAs(
  (column) => `CASE WHEN ${column} IS NOT NULL THEN
    json_build_object('text', substr(${column}, 1, ${PREVIEW_CHARACTERS}), 'bytes', octet_length(${column})) END`,
);

function preview({ text, bytes }: Omit<PayloadPreview, 'whole'>): PayloadPreview {
  return { text, bytes, whole: Buffer.byteLength(text) === bytes };
}

/** A call with the beginning of each of its payloads. It costs the same however large they are. */
export async function inspectCall(services: Services, address: CallAddress): Promise<CallInspection> {
  const { report, extra } = await readReport<Payloads<Omit<PayloadPreview, 'whole'>>>(services, address, PREVIEWS);
  const { model, ...stored } = extra;
  const given = model && modelOutputOf(model);
  const starts = {
    ...stored,
    modelOutput: given === null ? null : { text: given.slice(0, PREVIEW_CHARACTERS), bytes: Buffer.byteLength(given) },
  };
  const payloads = Object.entries(starts).flatMap(([name, start]) => (start ? [[name, preview(start)] as const] : []));
  return { ...report, payloads: Object.fromEntries(payloads), coreUrl: services.config.url };
}

/** One payload whole, as the text that is stored. */
export async function readPayload({ db }: Services, toolCallId: string, name: PayloadName): Promise<string> {
  const value = name === 'modelOutput' ? MODEL_SOURCE : Prisma.raw(COLUMNS[name]);
  const [row] = await db.prisma.$queryRaw<{ value: string | ModelSource | null }[]>`
    SELECT ${value} AS value FROM tool_calls c WHERE id = ${toolCallId}::uuid`;
  if (!row) throw noSuchCall();
  return typeof row.value === 'string' ? row.value : row.value ? modelOutputOf(row.value) : '';
}

/** How a call's result differs from the `outputSchema` that its tool has now. */
export async function readMismatches({ db, catalog }: Services, toolCallId: string): Promise<string[]> {
  const call = await db.prisma.toolCall.findUnique({
    where: { id: toolCallId },
    select: { status: true, installationId: true, toolName: true, outcome: true },
  });
  if (call?.status !== 'completed' || !call.installationId || call.outcome === null) return [];
  return catalog.outputMismatches(call.installationId, call.toolName, call.outcome);
}

const parse = (text: string | null): unknown => (text === null ? undefined : parseExact(text));

/** A call with its payloads as JSON values. */
export async function getOperation(services: Services, address: CallAddress): Promise<OperationDetail> {
  const { report, extra } = await readReport<Payloads<string>>(services, address, WHOLE);
  const completed = report.status === 'completed';
  return {
    ...report,
    input: parse(extra.input),
    data: parse(extra.data),
    [completed ? 'result' : 'error']: parse(extra.outcome),
    lateOutcome: parse(extra.lateOutcome) as Outcome | undefined,
    modelOutput: extra.model ? modelOutputOf(extra.model) : undefined,
    schemaMismatches: completed ? await readMismatches(services, report.toolCallId) : [],
  };
}
