import { useEffect, useEffectEvent, useLayoutEffect, useMemo, useRef, useState, type ReactNode } from 'react';
import { useLocale } from 'use-intl';
import { useViewer } from '@/components/shell/viewer';
import { cn } from '@/components/ui/cn';
import { connectFrame, FRAME_PATIENCE_MS, type ComposerControls, type FrameConnection } from './connect-frame';
import type { FrameSetup, FrameState } from './protocol';
import { usePageTheme } from './use-page-theme';
import { useAppAssets, type InstalledApp, type Surface } from './use-surfaces';

type Props = {
  app: InstalledApp;
  surface: Surface;
  /** Keep its values' identity while they are unchanged: only what changed is sent. */
  state: Omit<FrameState, 'theme' | 'locale'>;
  maxHeight: number;
  composer?: ComposerControls;
  onRendered?(height: number): void;
  /** The parent takes the frame down. */
  onFailed(cause: string): void;
};

/** One surface of an app, in a sandbox, as tall as its content. Give it a new `key` for another module. */
export function AppFrame({ app, surface, state, maxHeight, composer, ...events }: Props): ReactNode {
  const { organizationId, workspaceId } = useViewer();
  const { data: assets, error } = useAppAssets(app);
  const theme = usePageTheme();
  const locale = useLocale();
  const frameState = useMemo(() => ({ ...state, theme, locale }), [state, theme, locale]);
  const frame = useRef<HTMLIFrameElement>(null);
  const connection = useRef<FrameConnection>(undefined);
  const [height, setHeight] = useState<number>();

  const fail = useEffectEvent((cause: string) => {
    connection.current?.close();
    console.error(`The surface "${surface.id}" of ${app.appId} failed: ${cause}`);
    events.onFailed(cause);
  });
  const rendered = useEffectEvent((contentHeight: number) => {
    setHeight(contentHeight);
    events.onRendered?.(contentHeight);
  });
  const currentComposer = useEffectEvent(() => composer);
  const loaded = useEffectEvent((element: HTMLIFrameElement, content: Pick<FrameSetup, 'files' | 'locales'>) => {
    if (connection.current) return fail('It navigated away');
    const context = { appId: app.appId, organizationId, workspaceId };
    const setup = { ...content, module: surface.module, context, maxHeight, state: frameState };
    connection.current = connectFrame(element, app.installationId, setup, {
      onRendered: (contentHeight) => rendered(contentHeight),
      onFailed: (cause) => fail(cause),
      composer: () => currentComposer(),
    });
  });

  // A layout effect, so that the frame cannot load unheard.
  useLayoutEffect(() => {
    const element = frame.current;
    if (!element || !assets) return;
    const onLoad = (): void => loaded(element, assets);
    element.addEventListener('load', onLoad);
    return () => {
      element.removeEventListener('load', onLoad);
      connection.current?.close();
      connection.current = undefined;
    };
  }, [assets]);

  useEffect(() => connection.current?.update(frameState), [frameState]);

  useEffect(() => {
    if (error) fail(error.message);
  }, [error]);

  const loading = assets !== undefined && height === undefined;
  useEffect(() => {
    if (!loading) return;
    const timer = setTimeout(() => fail('It did not render in time'), FRAME_PATIENCE_MS);
    return () => clearTimeout(timer);
  }, [loading]);

  if (!assets) return null;
  return (
    <iframe
      ref={frame}
      src="/app-frame/frame.html"
      title={surface.label ?? app.displayName}
      // Without allow-same-origin, its origin is opaque: no cookie, no storage, no reach into this page.
      sandbox="allow-scripts allow-forms allow-downloads"
      allow="clipboard-write *"
      referrerPolicy="no-referrer"
      data-surface={surface.id}
      // While empty it is out of the flow, but keeps a width to lay its content out in.
      className={cn('block w-full shrink-0', !height && 'invisible absolute left-0')}
      style={{ height: height ?? 0, colorScheme: theme.colorScheme }}
    />
  );
}
