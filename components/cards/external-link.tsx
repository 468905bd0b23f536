import type { ComponentProps, ReactNode } from 'react';
import { useT } from '@/components/i18n/use-t';
import { cardMessages } from './messages';
import { shorten } from './plain-text';

const HOST_LENGTH = 80;
const PATH_LENGTH = 40;

/** A link that `webUrl` has passed. Put its `Destination` in it or beside it. */
export function ExternalLink({ url, children, ...props }: { url: URL } & ComponentProps<'a'>): ReactNode {
  const t = useT(cardMessages);
  return (
    <a {...props} href={url.href} target="_blank" rel="noopener noreferrer">
      {children}
      <span className="sr-only"> {t('newTab')}</span>
    </a>
  );
}

/** The host that the browser will visit, in ASCII. A very long one loses its start, since its end says who owns it. */
export function Destination({ url }: { url: URL }): ReactNode {
  return (
    <bdi dir="ltr" className="wrap-anywhere">
      {url.host.length > HOST_LENGTH ? `…${url.host.slice(-HOST_LENGTH)}` : url.host}
    </bdi>
  );
}

/** A link that reads as its own address. */
export function AddressLink({ url }: { url: URL }): ReactNode {
  return (
    <ExternalLink url={url} className="text-primary underline underline-offset-3 wrap-anywhere">
      <span className="font-medium">
        <Destination url={url} />
      </span>
      {url.pathname !== '/' && shorten(url.pathname, PATH_LENGTH)}
    </ExternalLink>
  );
}
