import { LayersIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { useT } from '@/components/i18n/use-t';
import { useStored, writeStored } from '@/components/shell/stored';
import { useViewer } from '@/components/shell/viewer';
import { Badge } from '@/components/ui/badge';
import { Select, SelectContent, SelectItem, SelectTrigger, SelectValue } from '@/components/ui/select';
import type { Environment } from '@/server/environment';
import { chatMessages } from './messages';

const KEY = 'environment';
const ENVIRONMENTS: Environment[] = ['production', 'staging', 'development'];

/** Where a new conversation starts. An admin's choice is remembered, since testing an app takes many. */
export function useChosenEnvironment(): Environment {
  const stored = useStored(KEY);
  const isAdmin = useViewer().role === 'admin';
  return (isAdmin && ENVIRONMENTS.find((environment) => environment === stored)) || 'production';
}

export function EnvironmentPicker(): ReactNode {
  const t = useT(chatMessages);
  const chosen = useChosenEnvironment();
  if (useViewer().role !== 'admin') return null;
  return (
    <Select value={chosen} onValueChange={(environment) => writeStored(KEY, environment)}>
      <SelectTrigger
        aria-label={t('environment')}
        className="h-7 shrink-0 gap-1.5 rounded-full border-border px-2.5 text-xs font-medium md:text-xs"
      >
        <LayersIcon className="size-3.5 text-muted-foreground" />
        <SelectValue />
      </SelectTrigger>
      <SelectContent align="end">
        {ENVIRONMENTS.map((environment) => (
          <SelectItem key={environment} value={environment}>
            {t(`environments.${environment}`)}
          </SelectItem>
        ))}
      </SelectContent>
    </Select>
  );
}

/** Marks what is not in production. */
export function EnvironmentBadge({ environment }: { environment: Environment }): ReactNode {
  const t = useT(chatMessages);
  if (environment === 'production') return null;
  return (
    <Badge variant="info">
      <LayersIcon /> {t(`environments.${environment}`)}
    </Badge>
  );
}
