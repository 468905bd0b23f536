'use client';

import { BanIcon, MailIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { useT } from '@/components/i18n/use-t';
import { useViewer } from '@/components/shell/viewer';
import { Badge } from '@/components/ui/badge';
import type { Person } from '@/server/auth/people';
import { settingsMessages } from './messages';
import { PersonActions } from './person-actions';
import { Row } from './rows';

export function PersonRow({ person }: { person: Person }): ReactNode {
  const t = useT(settingsMessages);
  const isViewer = useViewer().userId === person.userId;
  return (
    <Row>
      <div className="flex min-w-0 flex-1 flex-wrap items-center gap-x-3 gap-y-1.5">
        <div className="mr-auto min-w-0 space-y-0.5">
          <p className="font-medium wrap-anywhere">{person.email}</p>
          <p className="text-xs text-muted-foreground">
            {t(`people.${person.role}`)}
            {isViewer && ` · ${t('people.you')}`}
          </p>
        </div>
        {person.status === 'invited' && (
          <Badge variant="pending">
            <MailIcon /> {t('people.invited')}
          </Badge>
        )}
        {person.status === 'disabled' && (
          <Badge>
            <BanIcon /> {t('people.disabled')}
          </Badge>
        )}
      </div>
      <PersonActions person={person} />
    </Row>
  );
}
