import { QRCodeSVG } from 'qrcode.react';
import type { ReactNode } from 'react';
import { useT } from '@/components/i18n/use-t';
import { CopyButton } from '@/components/ui/copy-button';
import { AppText } from './app-text';
import { CardActions } from './card-actions';
import { AddressLink, Destination } from './external-link';
import { cardMessages } from './messages';
import type { BodyProps } from './operation-card';
import { plainText } from './plain-text';

/** A longer address makes a code too dense to scan at this size. */
const QR_URL_LENGTH = 300;

export function DeviceCodeBody({ card, operation }: BodyProps<'device-code'>): ReactNode {
  const t = useT(cardMessages);
  const page = new URL(card.verificationUrl);
  const filledIn = new URL(card.verificationUrlComplete ?? page);
  const sameHost = filledIn.host === page.host;

  return (
    <div className="flex items-start justify-between gap-4">
      <div className="flex min-w-0 flex-col gap-2">
        <p className="text-muted-foreground">
          {t('enterCode')} <AddressLink url={page} />
        </p>
        <CardActions operation={operation} question="cancel" actions={{ cancel: card.cancel }}>
          <div className="flex min-w-0 items-center gap-1 rounded-lg bg-muted py-1 pr-1 pl-3">
            <AppText text={card.code} className="font-mono text-lg font-semibold tracking-wider select-all" />
            <CopyButton value={plainText(card.code)} label={t('copyCode')} />
          </div>
        </CardActions>
      </div>
      {filledIn.href.length <= QR_URL_LENGTH && (
        <div className="w-26 shrink-0 text-center text-xs text-muted-foreground">
          {/* Black on white in both themes: not every scanner reads an inverted code. */}
          <QRCodeSVG
            value={filledIn.href}
            marginSize={4}
            aria-label={t('qrCode', { host: filledIn.host })}
            className="size-26 rounded-lg border"
          />
          {!sameHost && <Destination url={filledIn} />}
        </div>
      )}
    </div>
  );
}
