import { useLayoutEffect, useSyncExternalStore, type ComponentType, type ReactNode } from 'react';
import { createRoot } from 'react-dom/client';
import type { FrameSetup, FrameState, ToolResult } from '../protocol';
import { hostModules } from './host-modules';
import { loadComponent } from './load-component';
import { openLinksThroughPage } from './open-links';
import { linkToPage, type PageLink } from './page-link';
import { reportHeight } from './report-height';

type SurfaceProps = { toolResult?: ToolResult };

export async function startSurface(setup: FrameSetup, port: MessagePort): Promise<void> {
  const page = linkToPage(port, setup.state);
  const fail = (error: unknown): void => page.send({ type: 'failed', cause: String(error) });
  // Notices without an `error`, such as a ResizeObserver's, are harmless.
  window.addEventListener('error', (event) => {
    if (event.error) fail(event.error);
  });

  applyAppearance(setup.state);
  page.listen((message) => {
    if (message.type === 'update' && (message.patch.theme ?? message.patch.locale)) applyAppearance(page.state());
  });
  openLinksThroughPage(page);

  const style = document.head.appendChild(document.createElement('style'));
  if (setup.module.styles) style.textContent = setup.files[setup.module.styles] ?? '';

  const container = document.body.appendChild(document.createElement('div'));
  container.id = 'fermata-surface';
  container.style.maxHeight = `${setup.maxHeight}px`;

  try {
    const component = await loadComponent<SurfaceProps>(setup.module, setup.files, hostModules(page, setup));
    createRoot(container, { onUncaughtError: fail }).render(
      <Surface page={page} component={component} container={container} />,
    );
  } catch (error) {
    fail(error);
  }
}

type Props = { page: PageLink; component: ComponentType<SurfaceProps>; container: HTMLElement };

function Surface({ page, component: Component, container }: Props): ReactNode {
  const toolResult = useSyncExternalStore(page.listen, () => page.state().toolResult);
  useLayoutEffect(() => reportHeight(container, page), [container, page]);
  return <Component toolResult={toolResult} />;
}

function applyAppearance({ theme, locale }: FrameState): void {
  const html = document.documentElement;
  html.lang = locale;
  html.dataset.theme = theme.colorScheme;
  html.classList.toggle('dark', theme.colorScheme === 'dark');
  html.style.colorScheme = theme.colorScheme;
  html.style.fontFamily = theme.fontFamily;
  for (const [name, value] of Object.entries(theme.variables)) html.style.setProperty(name, value);
}
