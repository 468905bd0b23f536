import { memo, useState, type ReactNode } from 'react';
import { useT } from '@/components/i18n/use-t';
import { webUrl } from '@/components/ui/web-url';
import { FoldButton } from './app-text';
import { headingOf } from './awaited-title';
import { CardHeading } from './card-heading';
import { AddressLink } from './external-link';
import { cardMessages } from './messages';
import { escapeHidden, shorten } from './plain-text';

const LISTED_FIELDS = 6;
const PREVIEW_LENGTH = 120;
/** Indenting deep nesting multiplies its size. */
const INDENTED_LENGTH = 200_000;

/** Any `data` that is no card: its words, its first fields, and the whole of it on request. */
export const FallbackCard = memo(function FallbackCard({ data }: { data: unknown }): ReactNode {
  const t = useT(cardMessages);
  const heading = headingOf(data);
  const fields = fieldsOf(data).filter(([key]) => key !== heading?.key);

  if (isEmpty(data)) return <p className="text-muted-foreground">{t('nothingToShow')}</p>;
  if (typeof data === 'string') return linkIn(data) ?? <CardHeading title={data} />;

  const listed = fields.slice(0, LISTED_FIELDS);
  const previewed = heading || fields.length > 0 ? listed.map(([, value]) => value) : [data];
  const hasMore = fields.length > listed.length || previewed.some(isAbridged);
  return (
    <div className="flex flex-col gap-1">
      <CardHeading
        title={heading?.text}
        description={heading || fields.length > 0 ? undefined : preview(data)}
        details={listed.map(([label, value]) => ({ label, value: shown(value) }))}
      />
      {hasMore && <AllData data={data} />}
    </div>
  );
});

function fieldsOf(data: unknown): [string, unknown][] {
  return isNested(data) && !Array.isArray(data) ? Object.entries(data) : [];
}

function isEmpty(data: unknown): boolean {
  if (typeof data === 'string') return !headingOf(data);
  return data === undefined || data === null || (typeof data === 'object' && Object.keys(data).length === 0);
}

function isNested(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}

function isAbridged(value: unknown): boolean {
  return isNested(value) && spelledOut(value).length > PREVIEW_LENGTH;
}

function linkIn(text: string): ReactNode {
  const url = /\s/.test(text) ? undefined : webUrl(text);
  return url && <AddressLink url={url} />;
}

function shown(value: unknown): ReactNode {
  return typeof value === 'string' ? (linkIn(value) ?? value) : preview(value);
}

function preview(value: unknown): string {
  return shorten(spelledOut(value), PREVIEW_LENGTH);
}

/** A list of plain values reads better without its brackets and quotes. */
function spelledOut(value: unknown): string {
  const isPlainList = Array.isArray(value) && value.length > 0 && !value.some(isNested);
  return isPlainList ? value.map(String).join(', ') : JSON.stringify(value);
}

function AllData({ data }: { data: unknown }): ReactNode {
  const t = useT(cardMessages);
  const [open, setOpen] = useState(false);
  return (
    <>
      <FoldButton aria-expanded={open} onClick={() => setOpen(!open)}>
        {t(open ? 'hideData' : 'showData')}
      </FoldButton>
      {open && (
        <pre
          role="group"
          aria-label={t('allData')}
          tabIndex={0}
          dir="ltr"
          className="max-h-48 overflow-auto rounded-lg bg-muted p-3 font-mono text-xs break-all whitespace-pre-wrap"
        >
          {wholeJson(data)}
        </pre>
      )}
    </>
  );
}

function wholeJson(data: unknown): string {
  const indented = JSON.stringify(data, null, 2);
  return escapeHidden(indented.length <= INDENTED_LENGTH ? indented : JSON.stringify(data));
}
