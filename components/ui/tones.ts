/** Text and tint for each status colour. */
export const TONES = {
  neutral: 'bg-muted text-muted-foreground',
  pending: 'bg-pending-soft text-pending',
  success: 'bg-success-soft text-success',
  destructive: 'bg-destructive-soft text-destructive',
  info: 'bg-info-soft text-info',
  late: 'bg-late-soft text-late',
  outline: 'border text-muted-foreground',
} as const;

export type Tone = keyof typeof TONES;
