'use client';

import { ThemeProvider } from 'next-themes';
import type { ReactNode } from 'react';
import { LanguageProvider } from '@/components/i18n/language-provider';
import { TrpcProvider } from '@/components/trpc/provider';
import { Toaster } from '@/components/ui/toast';
import { TooltipProvider } from '@/components/ui/tooltip';

export function Providers({ nonce, children }: { nonce?: string; children: ReactNode }): ReactNode {
  return (
    <ThemeProvider attribute="class" storageKey="fermata:theme" nonce={nonce} disableTransitionOnChange>
      <LanguageProvider>
        <TrpcProvider>
          <TooltipProvider delayDuration={400}>{children}</TooltipProvider>
          <Toaster />
        </TrpcProvider>
      </LanguageProvider>
    </ThemeProvider>
  );
}
