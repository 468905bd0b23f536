import { BanIcon, CircleCheckIcon, CircleXIcon, LoaderIcon, OctagonXIcon, TimerOffIcon } from 'lucide-react';
import type { ComponentType, ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { FermataMark } from '@/components/ui/fermata-mark';
import type { Tone } from '@/components/ui/tones';
import type { InspectedStatus } from '@/server/inspector/types';

type Look = { label: string; tone: Tone; Icon: ComponentType; color: string };

export const STATUSES: Record<InspectedStatus, Look> = {
  running: { label: 'In flight', tone: 'neutral', Icon: LoaderIcon, color: 'var(--muted-foreground)' },
  pending: { label: 'Pending', tone: 'pending', Icon: FermataMark, color: 'var(--pending)' },
  completed: { label: 'Completed', tone: 'success', Icon: CircleCheckIcon, color: 'var(--success)' },
  failed: { label: 'Failed', tone: 'destructive', Icon: CircleXIcon, color: 'var(--destructive)' },
  cancelled: { label: 'Cancelled', tone: 'neutral', Icon: BanIcon, color: 'var(--muted-foreground)' },
  expired: { label: 'Expired', tone: 'info', Icon: TimerOffIcon, color: 'var(--info)' },
  refused: { label: 'Refused', tone: 'destructive', Icon: OctagonXIcon, color: 'var(--destructive)' },
};

export function StatusBadge({ status }: { status: InspectedStatus }): ReactNode {
  const { label, tone, Icon } = STATUSES[status];
  return (
    <Badge variant={tone}>
      <Icon />
      {label}
    </Badge>
  );
}
