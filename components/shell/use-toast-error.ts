import { toast } from '@/components/ui/toast';
import { useErrorText } from './use-error-text';

/** Options for a mutation whose failure needs no more than a toast. */
export function useToastError(): { onError: (error: { message: string }) => void } {
  const errorText = useErrorText();
  return { onError: (error) => void toast.error(errorText(error)) };
}
