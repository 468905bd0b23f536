import {
  BadgeCheckIcon,
  CalendarClockIcon,
  CreditCardIcon,
  GaugeIcon,
  KeyRoundIcon,
  ListChecksIcon,
  SparkleIcon,
  TvMinimalIcon,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { useLocale } from 'use-intl';
import { useT } from '@/components/i18n/use-t';
import { useViewer } from '@/components/shell/viewer';
import { trpc } from '@/components/trpc/client';
import { Button } from '@/components/ui/button';
import { FermataMark } from '@/components/ui/fermata-mark';
import { suggestions } from '@/examples/suggestions';
import type { Environment } from '@/server/environment';
import { chatMessages } from './messages';

const ICONS: Record<string, LucideIcon> = {
  expense: BadgeCheckIcon,
  parallel: ListChecksIcon,
  payment: CreditCardIcon,
  login: KeyRoundIcon,
  pairing: TvMinimalIcon,
  report: GaugeIcon,
  booking: CalendarClockIcon,
};

export function Greeting(): ReactNode {
  const t = useT(chatMessages);
  return (
    <div className="flex grow-[4] basis-0 animate-in flex-col items-center justify-end px-6 pt-4 pb-8 text-center duration-500 fade-in">
      <FermataMark className="size-14 shrink-0 text-primary" />
      <h2 className="font-serif text-4xl tracking-tight md:text-[2.75rem]">{t('greeting')}</h2>
      <p className="mt-3 max-w-md text-[0.9375rem] leading-relaxed text-balance text-muted-foreground">
        {t('tagline')}
      </p>
    </div>
  );
}

/** The prompts whose tools are all installed here. */
export function Suggestions({
  environment,
  onPick,
}: {
  environment: Environment;
  onPick: (prompt: string) => void;
}): ReactNode {
  const t = useT(chatMessages);
  const locale = useLocale();
  const { model } = useViewer();
  const { data: apps = [] } = trpc.apps.surfaces.useQuery({ environment });
  const offered = suggestions.filter(({ calls }) =>
    calls.every(({ appId, toolName }) =>
      apps.some((app) => app.appId === appId && app.tools.some(({ name }) => name === toolName)),
    ),
  );
  return (
    <div className="mx-auto w-full max-w-[50rem] grow-[5] basis-0 space-y-6 px-4 pt-2 pb-6">
      {offered.length > 0 && (
        <ul
          aria-label={t('suggestions')}
          className="flex animate-in flex-wrap justify-center gap-2 duration-500 fade-in"
        >
          {offered.map(({ id, title, prompt }) => {
            const Icon = ICONS[id] ?? SparkleIcon;
            return (
              <li key={id}>
                <Button
                  variant="outline"
                  className="rounded-full border-border px-3 text-[0.8125rem] font-normal"
                  title={prompt[locale]}
                  onClick={() => onPick(prompt[locale])}
                >
                  <Icon className="text-primary" /> {title[locale]}
                </Button>
              </li>
            );
          })}
        </ul>
      )}
      {model.isDemo && (
        <p className="text-center text-xs leading-relaxed text-balance text-muted-foreground">{t('demoHint')}</p>
      )}
    </div>
  );
}
