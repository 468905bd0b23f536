const UNITS = [
  { unit: 'day', seconds: 86_400, from: 47.5 * 3600 },
  { unit: 'hour', seconds: 3600, from: 89.5 * 60 },
  { unit: 'minute', seconds: 60, from: 60 },
] as const;

const formats = new Map<string, Intl.NumberFormat>();

/** A length of time in its one most telling unit: "40 sec", "15 min", "7 days". Never negative: clocks disagree. */
export function formatDuration(milliseconds: number, locale: string): string {
  const total = Math.max(0, Math.round(milliseconds / 1000));
  const { unit, seconds } = UNITS.find(({ from }) => total >= from) ?? { unit: 'second', seconds: 1 };
  const key = `${locale} ${unit}`;
  const format = formats.get(key) ?? new Intl.NumberFormat(locale, { style: 'unit', unit, unitDisplay: 'short' });
  formats.set(key, format);
  return format.format(Math.round(total / seconds));
}
