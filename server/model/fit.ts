import { cutToBytes } from '../json/cut';
import type { ProsePart, SettledCall, Turn } from './types';

type Part = ProsePart | SettledCall;

/** JSON takes about three bytes a token, and prose four. Where that is too hopeful, the provider says so. */
const BYTES_PER_TOKEN = 3;
/** A message's or a call's role, id and punctuation. */
const FRAME_BYTES = 32;
const SMALLEST_CUT = 256;

export type Fitted = { turns: Turn[]; bytes: number };

/** How much a request may hold, leaving room for the answer. */
export function requestBytesFor(contextTokens: number): number {
  return Math.floor(contextTokens - Math.min(contextTokens / 4, 16_000)) * BYTES_PER_TOKEN;
}

const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);

const resultBytes = ({ output }: SettledCall): number => Buffer.byteLength(output);

function partBytes(part: Part): number {
  if (part.type !== 'tool') return Buffer.byteLength(part.text);
  return FRAME_BYTES + part.name.length + Buffer.byteLength(part.input) + resultBytes(part);
}

function turnBytes(turn: Turn): number {
  if (turn.role === 'user') return FRAME_BYTES + Buffer.byteLength(turn.text);
  return FRAME_BYTES + sum(turn.parts.map(partBytes));
}

const bytesOf = (turns: Turn[]): number => sum(turns.map(turnBytes));

const callsOf = (turn: Turn): SettledCall[] =>
  turn.role === 'user' ? [] : turn.parts.filter((part) => part.type === 'tool');

/** A copy that can be cut, in which a result that was read only in part says so. */
function workingCopy(turn: Turn): Turn {
  if (turn.role === 'user') return turn;
  const parts = turn.parts.map((part) =>
    part.type === 'tool' ? { ...part, output: cutToBytes(part.output, Infinity, part.outputBytes) } : part,
  );
  return { role: 'assistant', parts };
}

/** Returns the bytes saved. */
function cutResult(call: SettledCall, maxBytes: number): number {
  const bytes = resultBytes(call);
  const limit = Math.max(Math.floor(maxBytes), SMALLEST_CUT);
  if (Math.min(bytes, call.outputBytes) <= limit) return 0;
  call.output = cutToBytes(call.output, limit, call.outputBytes);
  return bytes - resultBytes(call);
}

/** Cuts the largest results to one size, so that together they save `excess` and small ones stay whole. */
function cutEvenly(calls: SettledCall[], excess: number): void {
  if (excess <= 0) return;
  const sizes = calls.map(resultBytes).sort((a, b) => a - b);
  let room = sum(sizes) - excess;
  let left = sizes.length;
  for (const size of sizes) {
    if (size * left > room) break;
    room -= size;
    left--;
  }
  for (const call of calls) cutResult(call, room / left);
}

/** The last resort, when the words around the newest results do not fit: the calls stay, without long arguments. */
function keepOnlyCalls(turn: Turn): void {
  if (turn.role === 'user') return;
  turn.parts = callsOf(turn).map((call) => ({ ...call, input: cutToBytes(call.input, SMALLEST_CUT) }));
}

/** Takes up to `excess` bytes from the oldest of the largest results, and then from the oldest of the rest. */
function cutOldest(calls: SettledCall[], excess: number, room: number): void {
  for (const floor of [room / 8, Math.min(room / 32, 4096)]) {
    for (const call of calls) {
      if (excess <= 0) return;
      excess -= cutResult(call, Math.max(floor, resultBytes(call) - excess));
    }
  }
}

/**
 * Shrinks a history to `room` bytes. The latest user message and the step being answered always stay,
 * so the result can still be larger. A step holds its calls with their results, which keeps them in pairs.
 */
export function fitTurns(history: Turn[], room: number): Fitted {
  const turns = history.map(workingCopy);
  const wholeBytes = bytesOf(turns);
  if (wholeBytes <= room) return { turns, bytes: wholeBytes };

  const latestMessage = turns.findLast(({ role }) => role === 'user');
  const essential = turns.filter((turn) => turn === latestMessage || turn === turns.at(-1));
  const older = turns.filter((turn) => !essential.includes(turn));
  cutOldest(older.flatMap(callsOf), wholeBytes - room, room);

  // The newest results come before old turns, but never take the whole context from them.
  const essentialRoom = room - Math.min(bytesOf(older), room / 4, 16_384);
  const newestBytes = sum(essential.flatMap(callsOf).map(resultBytes));
  if (bytesOf(essential) - newestBytes > essentialRoom) essential.forEach(keepOnlyCalls);
  cutEvenly(essential.flatMap(callsOf), bytesOf(essential) - essentialRoom);

  let bytes = bytesOf(turns);
  const kept: Turn[] = [];
  for (const turn of turns) {
    if (bytes <= room || essential.includes(turn)) kept.push(turn);
    else bytes -= turnBytes(turn);
  }
  return { turns: kept, bytes };
}
