'use client';

import { useMemo, useState, type ReactNode, type RefObject } from 'react';
import type { PendingToolResult } from '@/server/conversations/types';
import type { Environment } from '@/server/environment';
import { AppFrame } from './app-frame';
import type { ComposerControls } from './connect-frame';
import { editDraft } from './edit-draft';
import { useInstalledApps, type InstalledApp, type Surface } from './use-surfaces';

const MAX_HEIGHT = 240;

type Props = {
  environment: Environment;
  /** All of this conversation's items. Each panel is given only its own app's. */
  pending: PendingToolResult[];
  value: string;
  onChange: (text: string) => void;
  textareaRef: RefObject<HTMLTextAreaElement | null>;
};

/** Every installed app's composer panel. One that is empty, or that has failed, takes no room. */
export function ComposerPanels({ environment, pending, value, onChange, textareaRef }: Props): ReactNode {
  const composer: ComposerControls = {
    edit: (edit) => textareaRef.current && editDraft(textareaRef.current, edit, onChange),
    focus: () => textareaRef.current?.focus(),
  };

  return useInstalledApps(environment)?.flatMap((app) =>
    app.ui
      .filter((ui) => ui.surface === 'composer-panel')
      .map((surface) => (
        <Panel
          key={`${app.installationId}:${app.revision}:${surface.id}`}
          app={app}
          surface={surface}
          pending={pending}
          draft={value}
          composer={composer}
        />
      )),
  );
}

type PanelProps = {
  app: InstalledApp;
  surface: Surface;
  pending: PendingToolResult[];
  draft: string;
  composer: ComposerControls;
};

function Panel({ pending, draft, ...frame }: PanelProps): ReactNode {
  const { installationId } = frame.app;
  const [failed, setFailed] = useState(false);
  const own = useMemo(
    () => pending.filter((item) => item.installationId === installationId),
    [pending, installationId],
  );
  const state = useMemo(() => ({ pendingToolResults: own, draft }), [own, draft]);

  return !failed && <AppFrame {...frame} state={state} maxHeight={MAX_HEIGHT} onFailed={() => setFailed(true)} />;
}
