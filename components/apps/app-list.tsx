import type { ReactNode } from 'react';
import { Notice } from '@/components/shell/notice';
import { useErrorText } from '@/components/shell/use-error-text';
import { trpc } from '@/components/trpc/client';
import { Button } from '@/components/ui/button';
import { Skeleton } from '@/components/ui/skeleton';
import { AppCard } from './app-card';
import { ENVIRONMENT_NAMES, ENVIRONMENTS } from './words';

const REFRESH_MS = 10_000;

export function AppList({ onUninstalled }: { onUninstalled: () => void }): ReactNode {
  const { data: apps, error, refetch } = trpc.apps.list.useQuery(undefined, { refetchInterval: REFRESH_MS });
  const errorText = useErrorText();

  if (!apps && error) {
    return (
      <Notice title="The apps could not be loaded" description={errorText(error)}>
        <Button variant="outline" onClick={() => void refetch()}>
          Try again
        </Button>
      </Notice>
    );
  }
  if (!apps) return <Skeleton role="status" aria-label="Loading the apps" className="h-32 rounded-2xl" />;
  if (apps.length === 0) {
    return (
      <Notice
        title="No apps yet"
        description="Install one from its folder. To write your own, start with “fermata apps init”."
      />
    );
  }
  return ENVIRONMENTS.map((environment) => {
    const installed = apps.filter((app) => app.environment === environment);
    return (
      installed.length > 0 && (
        <section key={environment} aria-label={ENVIRONMENT_NAMES[environment]} className="space-y-3">
          <h2 className="text-sm font-medium text-muted-foreground">{ENVIRONMENT_NAMES[environment]}</h2>
          {installed.map((app) => (
            <AppCard key={app.installationId} app={app} onUninstalled={onUninstalled} />
          ))}
        </section>
      )
    );
  });
}
