import { BellIcon, BookOpenIcon, CalendarClockIcon, CircleSlashIcon, HourglassIcon } from 'lucide-react';
import { type LucideIcon, PanelTopIcon, SendIcon, TriangleAlertIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Alert, AlertDescription, AlertTitle } from '@/components/ui/alert';
import { Badge } from '@/components/ui/badge';
import type { AppSummary } from '@/server/apps/summary';
import { counted } from './words';

type Ability = { icon: LucideIcon; text: string; detail?: string; isNew?: boolean };

const GRANTS: Record<AppSummary['grants'][number]['allows'], Ability> = {
  complete: { icon: HourglassIcon, text: 'Keep a conversation waiting, and give its tool call’s result later' },
  jobs: {
    icon: CalendarClockIcon,
    text: 'Make a wait last up to 90 days instead of 60 seconds',
  },
  nothing: { icon: CircleSlashIcon, text: 'Asks for a grant that Fermata does not have, which allows nothing' },
};

function abilitiesOf(app: AppSummary, newGrants: string[]): Ability[] {
  const names = (entries: string[]): string => entries.join(', ');
  const abilities = [
    app.baseUrl && { icon: SendIcon, text: 'Receive its tools’ input and the user’s id', detail: app.baseUrl },
    ...app.grants.map(({ name, allows }) => ({ ...GRANTS[allows], detail: name, isNew: newGrants.includes(name) })),
    app.wantsNotices && { icon: BellIcon, text: 'Be told when one of its waits is cancelled or expires' },
    app.skills.length > 0 && {
      icon: BookOpenIcon,
      text: 'Add instructions to every conversation’s system prompt',
      detail: names(app.skills.map(({ name }) => name)),
    },
    app.ui.length > 0 && {
      icon: PanelTopIcon,
      text: app.ui.some(({ surface }) => surface === 'composer-panel')
        ? 'Show its own interface in a sandbox, and read and edit the message being typed'
        : 'Show its own interface in a sandbox',
      detail: names(app.ui.map(({ id }) => id)),
    },
  ];
  return abilities.filter((ability) => typeof ability === 'object');
}

export function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div role="group" aria-label={title} className="space-y-2.5">
      <p aria-hidden className="text-xs font-medium text-muted-foreground">
        {title}
      </p>
      {children}
    </div>
  );
}

function Abilities({ abilities }: { abilities: Ability[] }): ReactNode {
  return (
    <ul className="space-y-2.5">
      {abilities.map(({ icon: Icon, text, detail, isNew }) => (
        <li key={`${text} ${detail ?? ''}`} className="flex gap-3 text-sm">
          <Icon className="mt-0.5 size-4 shrink-0 text-muted-foreground" />
          <div className="min-w-0 wrap-anywhere">
            {text} {isNew && <Badge variant="pending">New</Badge>}
            {detail && <p className="font-mono text-xs leading-5 text-muted-foreground">{detail}</p>}
          </div>
        </li>
      ))}
    </ul>
  );
}

function Tools({ tools }: Pick<AppSummary, 'tools'>): ReactNode {
  return (
    <ul className="divide-y rounded-xl border">
      {tools.map(({ name, description, timeoutMs, failureMode }) => (
        <li key={name} className="space-y-1 px-3.5 py-2.5 wrap-anywhere">
          <p className="flex flex-wrap items-baseline justify-between gap-x-3">
            <code className="text-[0.8125rem] font-medium">{name}</code>
            <span className="text-xs text-muted-foreground">
              {timeoutMs / 1000} s to answer{failureMode === 'abort' && ' · a failure ends the run'}
            </span>
          </p>
          <p className="text-sm leading-relaxed text-muted-foreground">{description}</p>
        </li>
      ))}
    </ul>
  );
}

/** What an app may do, its warnings and its tools: the same before an install and after. */
export function AppDetails({ app, newGrants = [] }: { app: AppSummary; newGrants?: string[] }): ReactNode {
  const abilities = abilitiesOf(app, newGrants);
  return (
    <div className="space-y-5">
      {abilities.length > 0 && (
        <Section title="This app can">
          <Abilities abilities={abilities} />
        </Section>
      )}
      {app.warnings.length > 0 && (
        <Alert variant="pending">
          <TriangleAlertIcon />
          <AlertTitle>{counted(app.warnings.length, 'warning')}</AlertTitle>
          <AlertDescription>
            <ul className="space-y-1">
              {app.warnings.map((warning, index) => (
                <li key={index}>{warning}</li>
              ))}
            </ul>
          </AlertDescription>
        </Alert>
      )}
      {app.tools.length > 0 && (
        <Section title="Tools">
          <Tools tools={app.tools} />
        </Section>
      )}
    </div>
  );
}
