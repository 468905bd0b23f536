export type Period = 'today' | 'yesterday' | 'week' | 'earlier';

function startOfDay(now: number, daysAgo: number): number {
  const day = new Date(now);
  return new Date(day.getFullYear(), day.getMonth(), day.getDate() - daysAgo).getTime();
}

/** Items that come newest first, under the calendar period of each. Paging can bring one twice: the first stands. */
export function byPeriod<Item extends { id: string; activeAt: string }>(
  items: Item[],
  now: number,
): [Period, Item[]][] {
  const starts: [Period, number][] = [
    ['today', startOfDay(now, 0)],
    ['yesterday', startOfDay(now, 1)],
    ['week', startOfDay(now, 7)],
  ];
  const groups = new Map<Period, Item[]>();
  const seen = new Set<string>();
  for (const item of items) {
    if (seen.has(item.id)) continue;
    seen.add(item.id);
    const period = starts.find(([, start]) => Date.parse(item.activeAt) >= start)?.[0] ?? 'earlier';
    if (!groups.get(period)?.push(item)) groups.set(period, [item]);
  }
  return [...groups];
}
