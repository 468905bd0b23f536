import { useT } from '@/components/i18n/use-t';
import { errorCode } from '@/components/trpc/errors';
import { shellMessages } from './messages';

/** Words for a failed tRPC call: the server's, or ours when it gave no answer. */
export function useErrorText(): (error: { message: string }) => string {
  const t = useT(shellMessages);
  return (error) => (errorCode(error) ? error.message : t('noAnswer'));
}
