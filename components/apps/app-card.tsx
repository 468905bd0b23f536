import { ChevronRightIcon, CircleCheckIcon, CircleXIcon } from 'lucide-react';
import Link from 'next/link';
import { useId, useState, type ReactNode } from 'react';
import { trpc } from '@/components/trpc/client';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { cn } from '@/components/ui/cn';
import { CopyButton } from '@/components/ui/copy-button';
import { FermataMark } from '@/components/ui/fermata-mark';
import type { Health } from '@/server/apps/health';
import type { ListedApp } from '@/server/apps/list';
import { AppDetails, Section } from './app-details';
import { InstallDialog } from './install-dialog';
import { UninstallDialog } from './uninstall-dialog';
import { counted } from './words';

const HEALTH_INTERVAL_MS = 30_000;

function HealthBadge({ health, failed }: { health: Health | undefined; failed: boolean }): ReactNode {
  if (health?.status === 'unchecked') return <Badge variant="outline">No health check</Badge>;
  if (failed || !health) return <Badge variant="outline">{failed ? 'Health unknown' : 'Checking…'}</Badge>;
  return health.status === 'healthy' ? (
    <Badge variant="success" title={`It answered in ${health.latencyMs} ms.`}>
      <CircleCheckIcon /> Healthy
    </Badge>
  ) : (
    <Badge variant="destructive">
      <CircleXIcon /> Unhealthy
    </Badge>
  );
}

function PendingLink({ app }: { app: ListedApp }): ReactNode {
  const filters = new URLSearchParams({ status: 'pending', app: app.appId, env: app.environment });
  return (
    <Link href={`/operations?${filters}`} className="rounded-full py-0.5">
      <Badge variant="pending" className="flex hover:underline">
        <FermataMark /> {app.pending.toLocaleString('en')} pending
      </Badge>
    </Link>
  );
}

export function AppCard({ app, onUninstalled }: { app: ListedApp; onUninstalled: () => void }): ReactNode {
  const { installationId, displayName, warnings } = app;
  const [open, setOpen] = useState(false);
  const id = useId();
  const { data: health, isError } = trpc.apps.health.useQuery(
    { installationId },
    app.healthUrl ? { refetchInterval: HEALTH_INTERVAL_MS } : { enabled: false },
  );

  return (
    <Card role="article" aria-labelledby={`${id}-name`} className="gap-3 px-5 pt-4 pb-3">
      <div className="space-y-1 wrap-anywhere">
        <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
          <h3 id={`${id}-name`} className="font-semibold tracking-tight">
            {displayName}
          </h3>
          <p className="mr-auto text-sm text-muted-foreground">{app.version}</p>
          {app.pending > 0 && <PendingLink app={app} />}
          <HealthBadge health={app.healthUrl ? health : { status: 'unchecked' }} failed={isError} />
        </div>
        <p className="line-clamp-2 text-sm leading-relaxed text-muted-foreground">
          {app.description ?? app.tools[0]?.description}
        </p>
        {app.healthUrl && health?.status === 'unhealthy' && (
          <p className="text-sm text-destructive">
            <code className="text-xs">{app.healthUrl}</code> {health.cause}
          </p>
        )}
      </div>
      <div className="-mx-2 flex flex-wrap items-center gap-1">
        <Button variant="ghost" size="sm" className="mr-auto px-2" aria-expanded={open} onClick={() => setOpen(!open)}>
          <ChevronRightIcon className={cn('transition-transform', open && 'rotate-90')} />
          {counted(app.tools.length, 'tool')}, {counted(app.grants.length, 'grant')}
          {warnings.length > 0 && <Badge variant="pending">{counted(warnings.length, 'warning')}</Badge>}
        </Button>
        <div className="flex">
          <InstallDialog upgrading={app}>
            <Button variant="ghost" size="sm" aria-label={`Upgrade ${displayName}`}>
              Upgrade
            </Button>
          </InstallDialog>
          <UninstallDialog app={app} onUninstalled={onUninstalled} />
        </div>
      </div>
      {open && (
        <div className="space-y-5 border-t pt-4 pb-1">
          <AppDetails app={app} />
          <Section title="App id and installation id">
            <p className="-mt-1.5 flex flex-wrap items-center gap-x-2 font-mono text-xs wrap-anywhere">
              {app.appId} · {installationId}
              <CopyButton value={installationId} label="Copy the installation id" />
            </p>
          </Section>
        </div>
      )}
    </Card>
  );
}
