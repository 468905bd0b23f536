import type { ReactNode } from 'react';
import { useErrorText } from '@/components/shell/use-error-text';
import { Alert } from '@/components/ui/alert';

export function Failure({ error }: { error: { message: string } | null }): ReactNode {
  const errorText = useErrorText();
  return error ? <Alert variant="destructive">{errorText(error)}</Alert> : null;
}
