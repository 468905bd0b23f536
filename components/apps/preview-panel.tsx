import { CircleXIcon, InfoIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Alert, AlertDescription, AlertTitle } from '@/components/ui/alert';
import type { Problem } from '@/server/apps/manifest/problems';
import type { Preview } from '@/server/apps/preview';
import { AppDetails } from './app-details';
import { UpgradeChanges } from './upgrade-changes';
import { counted } from './words';

export function Failure({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <Alert variant="destructive">
      <CircleXIcon />
      <AlertTitle>{title}</AlertTitle>
      <AlertDescription className="whitespace-pre-line">{children}</AlertDescription>
    </Alert>
  );
}

function Problems({ problems }: { problems: Problem[] }): ReactNode {
  return (
    <Failure title={`The manifest has ${counted(problems.length, 'problem')}`}>
      <ul className="space-y-1.5">
        {problems.map(({ path, line, message }, index) => (
          <li key={index}>
            {line && <span className="font-medium">Line {line}: </span>}
            {path ? <code className="text-xs">{path}</code> : 'It'} {message}.
          </li>
        ))}
      </ul>
      <p className="mt-2">Nothing has changed. Fix the files, and choose the folder again.</p>
    </Failure>
  );
}

/** `expectedAppId` is the app that the admin set out to upgrade. */
export function PreviewPanel({ preview, expectedAppId }: { preview: Preview; expectedAppId?: string }): ReactNode {
  if (!preview.ok) return <Problems problems={preview.problems} />;
  const { app, upgrade } = preview;
  return (
    <div className="space-y-5">
      {expectedAppId && expectedAppId !== app.appId && (
        <Alert variant="info">
          <InfoIcon />
          <AlertDescription>
            This folder holds {app.appId}, so {expectedAppId} will stay as it is.
          </AlertDescription>
        </Alert>
      )}
      <div className="space-y-1 wrap-anywhere">
        <h3 className="font-semibold tracking-tight">
          {app.displayName} <span className="text-sm font-normal text-muted-foreground">{app.version}</span>
        </h3>
        {app.description && <p className="text-sm leading-relaxed text-muted-foreground">{app.description}</p>}
      </div>
      {upgrade && <UpgradeChanges upgrade={upgrade} to={app} />}
      <AppDetails app={app} newGrants={upgrade?.grants.added} />
    </div>
  );
}
