import type { Outcome } from '../conversations/types';
import { Prisma } from '../db/generated/client';
import { parseFolded } from '../json/folded';
import type { Services } from '../services';
import { type CallAddress, noSuchCall, readReport } from './report';
import type { CallInspection, OperationDetail, PayloadName } from './types';

const PREVIEW_CHARACTERS = 8000;

const COLUMNS: Record<PayloadName, string> = {
  input: 'c.input',
  data: 'c.data',
  outcome: 'c.outcome',
  lateOutcome: 'c.late_outcome',
  modelOutput: 'coalesce(c.model_output, c.outcome)',
};

function payloadsAs(read: (column: string) => string): Prisma.Sql {
  const fields = Object.entries(COLUMNS).map(([name, column]) => `'${name}', ${read(column)}`);
  return Prisma.raw(`json_build_object(${fields.join()})`);
}

const WHOLE = payloadsAs((column) => column);

// `substr` fetches and decompresses only the start of a large value, and `octet_length` none of it.
const PREVIEWS = payloadsAs((column) => {
  const start = `substr(${column}, 1, ${PREVIEW_CHARACTERS})`;
  return `CASE WHEN ${column} IS NOT NULL THEN json_build_object(
    'text', ${start}, 'bytes', octet_length(${column}), 'whole', octet_length(${start}) = octet_length(${column})) END`;
});

/** A call with the beginning of each of its payloads. It costs the same however large they are. */
export async function inspectCall(services: Services, address: CallAddress): Promise<CallInspection> {
  const { report, extra } = await readReport<CallInspection['payloads']>(services, address, PREVIEWS);
  return { ...report, payloads: extra, coreUrl: services.config.url };
}

/** One payload whole, as the text that is stored. */
export async function readPayload({ db }: Services, toolCallId: string, name: PayloadName): Promise<string | null> {
  const [row] = await db.prisma.$queryRaw<{ text: string | null }[]>`
    SELECT ${Prisma.raw(COLUMNS[name])} AS text FROM tool_calls c WHERE id = ${toolCallId}::uuid`;
  if (!row) throw noSuchCall();
  return row.text;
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

const parse = (text: string | null): unknown => (text === null ? undefined : parseFolded(text));

/** A call with its payloads as JSON values. */
export async function getOperation(services: Services, address: CallAddress): Promise<OperationDetail> {
  const { report, extra } = await readReport<Record<PayloadName, string | null>>(services, address, WHOLE);
  const completed = report.status === 'completed';
  return {
    ...report,
    input: parse(extra.input),
    data: parse(extra.data),
    [completed ? 'result' : 'error']: parse(extra.outcome),
    lateOutcome: parse(extra.lateOutcome) as Outcome | undefined,
    modelOutput: extra.modelOutput ?? undefined,
    schemaMismatches: completed ? await readMismatches(services, report.toolCallId) : [],
  };
}
