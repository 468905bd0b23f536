import type { ReactNode } from 'react';
import { useT } from '@/components/i18n/use-t';
import { useErrorText } from '@/components/shell/use-error-text';
import { CopyButton } from '@/components/ui/copy-button';
import type { ToolPartView } from '@/server/conversations/types';
import { toolMessages } from './messages';

const MOST_TO_SHOW = 20_000;

/** A call's exact values, for whoever unfolds it. */
export function Details({ part, loadError }: { part: ToolPartView; loadError: { message: string } | null }): ReactNode {
  const t = useT(toolMessages);
  const errorText = useErrorText();
  return (
    <div className="space-y-3 border-t px-3.5 py-3 text-xs">
      <p className="font-mono wrap-anywhere text-muted-foreground">
        {[part.appId, part.toolName, part.operationId].filter(Boolean).join(' · ')}
      </p>
      {part.omitted && <p>{loadError ? errorText(loadError) : t('loading')}</p>}
      {(['input', 'data', 'result', 'error', 'lateOutcome'] as const).map(
        (field) => part[field] !== undefined && <Value key={field} label={t(`fields.${field}`)} value={part[field]} />,
      )}
    </div>
  );
}

function Value({ label, value }: { label: string; value: unknown }): ReactNode {
  const t = useT(toolMessages);
  const json = JSON.stringify(value, null, 2);
  return (
    <div>
      <div className="flex items-center justify-between font-medium">
        {label}
        <CopyButton value={json} label={t('copy', { label })} />
      </div>
      <pre
        tabIndex={0}
        className="max-h-64 overflow-y-auto rounded-lg bg-muted px-3 py-2 font-mono leading-relaxed wrap-anywhere whitespace-pre-wrap"
      >
        {json.slice(0, MOST_TO_SHOW)}
      </pre>
      {json.length > MOST_TO_SHOW && <p className="mt-1 text-muted-foreground">{t('cut')}</p>}
    </div>
  );
}
