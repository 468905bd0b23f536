import { z } from 'zod';

export const moneySchema = z.object({ amount: z.number(), currency: z.string() });

export function formatMoney({ amount, currency }: z.infer<typeof moneySchema>): string {
  return new Intl.NumberFormat('en', { style: 'currency', currency }).format(amount);
}
