import { CircleCheckIcon, CircleDotIcon, CircleXIcon, type LucideIcon, TriangleAlertIcon } from 'lucide-react';
import type { Tone as Variant } from '@/components/ui/tones';
import type { Tone } from '@/server/inspector/types';

export const TONE_LOOKS: Record<Tone, { variant: Variant; Icon: LucideIcon }> = {
  good: { variant: 'success', Icon: CircleCheckIcon },
  neutral: { variant: 'neutral', Icon: CircleDotIcon },
  warning: { variant: 'pending', Icon: TriangleAlertIcon },
  bad: { variant: 'destructive', Icon: CircleXIcon },
};
