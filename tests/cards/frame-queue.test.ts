import { expect, test } from 'vitest';
import { FrameQueue, type Claim } from '../../components/app-frame/frame-queue';

function transcript(length: number, isSettled = (_index: number) => true) {
  const queue = new FrameQueue();
  const admitted = new Set<number>();
  const claims = Array.from({ length }, (_, index): Claim => ({
    nearViewport: false,
    settled: isSettled(index),
    phase: 'waiting',
    setAdmitted: (yes) => void (yes ? admitted.add(index) : admitted.delete(index)),
  }));
  claims.forEach((claim) => queue.add(claim));
  return { queue, claims, admitted };
}

test('views start three at a time, and only near the viewport', () => {
  const { queue, claims, admitted } = transcript(300);
  for (const claim of claims.slice(0, 6)) queue.change(claim, { nearViewport: true });
  expect([...admitted]).toEqual([0, 1, 2]);

  queue.change(claims[5]!, { nearViewport: false });
  queue.change(claims[0]!, { phase: 'running' });
  queue.remove(claims[1]!);
  queue.change(claims[2]!, { phase: 'running' });
  expect([...admitted]).toEqual([0, 1, 2, 4, 3]);
});

test('scrolling through a long transcript keeps thirty frames, and every pending one', () => {
  const { queue, claims, admitted } = transcript(300, (index) => index !== 7);
  for (const claim of claims) {
    queue.change(claim, { nearViewport: true });
    queue.change(claim, { phase: 'running' });
    queue.change(claim, { nearViewport: false });
  }
  expect(admitted.size).toBe(30);
  expect([7, 8, 299].map((index) => admitted.has(index))).toEqual([true, false, true]);

  queue.change(claims[8]!, { nearViewport: true });
  expect(admitted.has(8)).toBe(true);
});
