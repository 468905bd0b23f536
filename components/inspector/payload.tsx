import { ChevronLeftIcon, ChevronRightIcon, DownloadIcon } from 'lucide-react';
import { memo, useState, type ReactNode } from 'react';
import { trpc } from '@/components/trpc/client';
import { Button } from '@/components/ui/button';
import { CopyButton } from '@/components/ui/copy-button';
import type { PayloadName, PayloadPreview } from '@/server/inspector/types';
import { Failure } from './failure';
import { count, size } from './format';
import { formatPage, type JsonToken, pageCount, rawPage } from './json-pages';
import { Section } from './section';

const COLORS: Record<JsonToken['kind'], string> = {
  key: 'text-foreground',
  string: 'text-success',
  literal: 'text-info',
  punctuation: 'text-muted-foreground',
};

const Page = memo(function Page({ text, page, raw }: { text: string; page: number; raw: boolean }): ReactNode {
  if (raw) return rawPage(text, page);
  return formatPage(text, page).map(({ kind, text }, index) => (
    <span key={index} className={COLORS[kind]}>
      {text}
    </span>
  ));
});

function download(text: string, name: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/json' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href));
}

type PayloadProps = {
  title: string;
  toolCallId: string;
  name: PayloadName;
  preview: PayloadPreview;
  /** Shows the text exactly, without indenting it. */
  raw?: boolean;
  children?: ReactNode;
};

/** A stored JSON text. Only its beginning is fetched until the whole is asked for. */
export function Payload({ title, toolCallId, name, preview, raw = false, children }: PayloadProps): ReactNode {
  const [wanted, setWanted] = useState(false);
  const [chosenPage, setPage] = useState(0);
  const all = trpc.operations.payload.useQuery(
    { toolCallId, name },
    // Progress replaces `data`. The others do not change under a reader.
    {
      enabled: wanted && !preview.whole,
      gcTime: 0,
      refetchOnWindowFocus: false,
      refetchInterval: name === 'data' && 2000,
    },
  );
  const whole = preview.whole ? preview.text : all.data;
  const pages = pageCount(whole ?? '');
  const page = Math.min(chosenPage, pages - 1);

  return (
    <Section
      title={title}
      aside={
        <>
          <span className="px-1 tabular-nums">{size(preview.bytes)}</span>
          {whole && <CopyButton value={whole} label={`Copy ${title.toLowerCase()}`} />}
          {whole && pages > 1 && (
            <Button
              variant="ghost"
              size="icon-sm"
              aria-label={`Download ${title.toLowerCase()}`}
              onClick={() => download(whole, `${name}.json`)}
            >
              <DownloadIcon />
            </Button>
          )}
        </>
      }
    >
      {children}
      <pre
        key={page}
        tabIndex={0}
        className="max-h-80 overflow-y-auto rounded-xl border bg-card p-3 text-xs leading-relaxed whitespace-pre-wrap wrap-anywhere"
      >
        <Page text={whole ?? preview.text} page={page} raw={raw} />
      </pre>
      <Failure error={all.error} />
      {!whole && (
        <div className="flex items-center justify-between gap-2 text-xs text-muted-foreground">
          This is only its beginning.
          <Button variant="outline" size="xs" disabled={wanted} onClick={() => setWanted(true)}>
            Load all {size(preview.bytes)}
          </Button>
        </div>
      )}
      {pages > 1 && (
        <div className="flex items-center gap-2 text-xs text-muted-foreground tabular-nums">
          <input
            type="range"
            aria-label={`Part of ${title.toLowerCase()}`}
            className="min-w-0 flex-1 accent-primary"
            min={1}
            max={pages}
            value={page + 1}
            onChange={({ target }) => setPage(target.valueAsNumber - 1)}
          />
          Part {count(page + 1)} of {count(pages)}
          <Button
            variant="outline"
            size="icon-sm"
            aria-label="Previous part"
            disabled={page === 0}
            onClick={() => setPage(page - 1)}
          >
            <ChevronLeftIcon />
          </Button>
          <Button
            variant="outline"
            size="icon-sm"
            aria-label="Next part"
            disabled={page === pages - 1}
            onClick={() => setPage(page + 1)}
          >
            <ChevronRightIcon />
          </Button>
        </div>
      )}
    </Section>
  );
}
