import { FlaskConicalIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { useT } from '@/components/i18n/use-t';
import { useViewer } from '@/components/shell/viewer';
import { Badge } from '@/components/ui/badge';
import { chatMessages } from './messages';

export function ModelBadge(): ReactNode {
  const t = useT(chatMessages);
  const { model } = useViewer();
  if (!model.isDemo)
    return (
      <span className="max-w-56 shrink-0 truncate text-xs text-muted-foreground max-sm:hidden">{model.label}</span>
    );
  return (
    <Badge className="h-7 px-2.5" title={t('demoHint')}>
      <FlaskConicalIcon /> {t('demoModel')}
    </Badge>
  );
}
