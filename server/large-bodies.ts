import pLimit from 'p-limit';

const LARGE_BYTES = 1024 * 1024;

/** Runs the work of parsing and committing a body of this size. */
export type InTurn = <T>(bytes: number, work: () => Promise<T>) => Promise<T>;

/**
 * On its way to the database a body is copied many times over, so large ones go one at a time. That bounds the heap,
 * and leaves a lane to the database free for the small ones, which never wait here.
 */
export function createTurns(): InTurn {
  const turn = pLimit(1);
  return (bytes, work) => (bytes > LARGE_BYTES ? turn(work) : work());
}
