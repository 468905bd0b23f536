'use client';

import { CircleAlertIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { useT } from '@/components/i18n/use-t';
import { Alert } from '@/components/ui/alert';
import type { AuthFailure } from './auth-request';
import { signInMessages } from './messages';

function isWorded(code: string): code is keyof typeof signInMessages.en.failures {
  return Object.hasOwn(signInMessages.en.failures, code);
}

export function ErrorAlert({ children }: { children: ReactNode }): ReactNode {
  return (
    <Alert variant="destructive">
      <CircleAlertIcon />
      {children}
    </Alert>
  );
}

export function FailureAlert({ failure }: { failure: AuthFailure | null }): ReactNode {
  const t = useT(signInMessages);
  if (!failure) return null;
  const minutes = Math.ceil(failure.retryAfterSeconds / 60);
  return <ErrorAlert>{t(`failures.${isWorded(failure.code) ? failure.code : 'unavailable'}`, { minutes })}</ErrorAlert>;
}
