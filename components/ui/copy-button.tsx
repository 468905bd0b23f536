'use client';

import copy from 'copy-to-clipboard';
import { CheckIcon, CopyIcon } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { useT } from '@/components/i18n/use-t';
import { Button, type ButtonProps } from './button';
import { uiMessages } from './messages';
import { toast } from './toast';

const CONFIRMATION_MS = 1600;

type CopyButtonProps = Omit<ButtonProps, 'value'> & { value: string; label?: string };

/** An icon button named `label`, or with children a labelled one. It also works on plain http, which has no Clipboard API. */
export function CopyButton({ value, label, children, ...props }: CopyButtonProps): ReactNode {
  const t = useT(uiMessages);
  const [copied, setCopied] = useState(false);

  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), CONFIRMATION_MS);
    return () => clearTimeout(timer);
  }, [copied]);

  async function copyValue(): Promise<void> {
    if (await copy(value)) setCopied(true);
    else toast.error(t('copyFailed'));
  }

  return (
    <Button
      type="button"
      variant={children ? 'outline' : 'ghost'}
      size={children ? 'sm' : 'icon-sm'}
      aria-label={children ? undefined : (label ?? t('copy'))}
      onClick={() => void copyValue()}
      {...props}
    >
      {copied ? <CheckIcon className="text-success" /> : <CopyIcon />}
      {children}
      <span aria-live="polite" className="sr-only">
        {copied && t('copied')}
      </span>
    </Button>
  );
}
