'use client';

import { useMemo, useRef, useState, type ReactNode } from 'react';
import { useT } from '@/components/i18n/use-t';
import { Button } from '@/components/ui/button';
import type { ToolPartView } from '@/server/conversations/types';
import type { Environment } from '@/server/environment';
import { AppFrame } from './app-frame';
import { frameMessages } from './messages';
import { toolResultOf } from './tool-result';
import { useFrameTurn } from './use-frame-turn';
import { useInstalledApps, type InstalledApp, type Surface } from './use-surfaces';
import { useWholePart } from './use-whole-part';

const MAX_HEIGHT = 900;

type Props = { conversationId: string; part: ToolPartView; environment: Environment; fallback: ReactNode };

/** The app's own view of a tool call. `fallback` shows when there is none, until it has rendered, and if it fails. */
export function ToolView({ conversationId, part, environment, fallback }: Props): ReactNode {
  const t = useT(frameMessages);
  const [failure, setFailure] = useState<{ key: string; cause: string }>();
  const app = useInstalledApps(environment)?.find(({ installationId }) => installationId === part.installationId);
  const surface = app?.ui.find((ui) => ui.surface === 'tool-view' && ui.toolNames.includes(part.toolName));
  if (!app || !surface || (part.state.startsWith('input-') && !surface.renderBeforeOutput)) return fallback;

  // An upgrade gets a fresh frame, and a fresh chance.
  const key = `${part.toolCallId}:${app.revision}`;
  if (failure?.key === key) {
    return (
      <>
        {fallback}
        <p className="flex flex-wrap items-center text-xs text-muted-foreground">
          <span title={failure.cause}>{t('viewFailed')}</span>
          <Button variant="link" size="xs" onClick={() => setFailure(undefined)}>
            {t('tryAgain')}
          </Button>
        </p>
      </>
    );
  }
  const onFailed = (cause: string): void => setFailure({ key, cause });
  return <OwnView key={key} {...{ conversationId, part, fallback, app, surface, onFailed }} />;
}

type OwnViewProps = Omit<Props, 'environment'> & {
  app: InstalledApp;
  surface: Surface;
  onFailed: (cause: string) => void;
};

function OwnView({ conversationId, part, fallback, ...frame }: OwnViewProps): ReactNode {
  const place = useRef<HTMLDivElement>(null);
  const { admitted, started } = useFrameTurn(place, part.status !== 'running' && part.status !== 'pending');
  const [height, setHeight] = useState<number>();
  const whole = useWholePart(conversationId, part, admitted, frame.onFailed);
  const state = useMemo(() => whole && { toolResult: toolResultOf(whole) }, [whole]);

  function onRendered(contentHeight: number): void {
    setHeight(contentHeight);
    started();
  }

  // The height outlasts the frame, so that the transcript stays still when a view gives its frame up.
  return (
    <div ref={place} className="relative" style={{ height }}>
      {height === undefined && fallback}
      {admitted && state && <AppFrame {...frame} state={state} maxHeight={MAX_HEIGHT} onRendered={onRendered} />}
    </div>
  );
}
