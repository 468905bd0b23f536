import { lazy, Suspense, useDeferredValue, type ReactNode } from 'react';
import { ErrorBoundary } from 'react-error-boundary';
import type { ExtraProps } from 'streamdown/core';
import { useT } from '@/components/i18n/use-t';
import { CopyButton } from '@/components/ui/copy-button';
import { chatMessages } from '../messages';

const Highlighted = lazy(() => import('./highlighted'));
const MOST_TO_HIGHLIGHT = 20_000;

function readFence(pre: ExtraProps['node']): { code: string; language?: string } {
  const element = pre?.children[0];
  if (element?.type !== 'element') return { code: '' };
  const code = element.children.map((child) => (child.type === 'text' ? child.value : '')).join('');
  return { code: code.replace(/\n$/, ''), language: /language-(\S+)/.exec(String(element.properties.className))?.[1] };
}

export function CodeBlock({ node }: ExtraProps): ReactNode {
  const t = useT(chatMessages);
  const { code, language } = readFence(node);
  const shown = useDeferredValue(code);
  return (
    <div className="rounded-xl border bg-card">
      <div className="flex items-center justify-between border-b py-1 pr-1.5 pl-4 text-xs text-muted-foreground">
        <span className="truncate select-none">{language ?? t('code')}</span>
        <CopyButton value={code} label={t('copyCode')} />
      </div>
      <pre tabIndex={0} className="overflow-x-auto rounded-b-xl px-4 py-3 font-mono text-[0.8125rem] leading-relaxed">
        <code>
          {language && shown.length <= MOST_TO_HIGHLIGHT ? (
            <ErrorBoundary fallback={shown}>
              <Suspense fallback={shown}>
                <Highlighted code={shown} language={language} />
              </Suspense>
            </ErrorBoundary>
          ) : (
            shown
          )}
        </code>
      </pre>
    </div>
  );
}
