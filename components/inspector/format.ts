const UNITS = [
  ['d', 86_400],
  ['h', 3600],
  ['min', 60],
  ['s', 1],
] as const;

/** "340 ms", "4.2 s", "3 min 5 s", "2 d 4 h". */
export function duration(ms: number): string {
  if (ms < 1000) return `${Math.max(0, Math.round(ms))} ms`;
  if (ms < 10_000) return `${Math.floor(ms / 100) / 10} s`;
  const seconds = Math.floor(ms / 1000);
  const largest = UNITS.findIndex(([, size]) => seconds >= size);
  return UNITS.map(([unit, size], index) => ({
    unit,
    count: Math.floor((seconds % (UNITS[index - 1]?.[1] ?? Infinity)) / size),
  }))
    .slice(largest, largest + 2)
    .filter(({ count }) => count > 0)
    .map(({ count, unit }) => `${count} ${unit}`)
    .join(' ');
}

/** An estimate in one unit and two digits, so that it claims no more precision than it has. */
export function roughDuration(ms: number): string {
  const [unit, seconds] = UNITS.find(([, size]) => ms >= size * 1000) ?? ['ms', 0.001];
  return `${Number((ms / 1000 / seconds).toPrecision(2))} ${unit}`;
}

export const msBetween = (from: string, to: string): number => Date.parse(to) - Date.parse(from);

export function fromNow(time: string, now: string): string {
  const ms = msBetween(now, time);
  return ms > 0 ? `in ${duration(ms)}` : `${duration(-ms)} ago`;
}

const DAY = { month: 'short', day: 'numeric' } as const;
const MINUTE = { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' } as const;

function formatter(options: Intl.DateTimeFormatOptions): (time: string) => string {
  const format = new Intl.DateTimeFormat('en', options);
  return (time) => format.format(new Date(time));
}

export const toMinute = formatter({ ...DAY, ...MINUTE });
export const toSecond = formatter({ ...DAY, ...MINUTE, second: '2-digit' });
export const toMillisecond = formatter({
  year: 'numeric',
  ...DAY,
  ...MINUTE,
  second: '2-digit',
  fractionalSecondDigits: 3,
  timeZoneName: 'short',
});

export const count = (value: number): string => value.toLocaleString('en');

export function size(bytes: number): string {
  if (bytes < 1024) return `${bytes} B`;
  return bytes < 1024 ** 2 ? `${(bytes / 1024).toFixed(1)} KiB` : `${(bytes / 1024 ** 2).toFixed(1)} MiB`;
}
