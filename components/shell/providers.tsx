'use client';

import { ThemeProvider } from 'next-themes';
import type { ReactNode } from 'react';
import { LanguageProvider } from '@/components/i18n/language-provider';
import { TrpcProvider } from '@/components/trpc/provider';
import { Toaster } from '@/components/ui/toast';

export function Providers({ nonce, children }: { nonce?: string; children: ReactNode }): ReactNode {
  return (
    <ThemeProvider attribute="class" storageKey="fermata:theme" nonce={nonce} disableTransitionOnChange>
      <LanguageProvider>
        <TrpcProvider>
          {children}
          <Toaster />
        </TrpcProvider>
      </LanguageProvider>
    </ThemeProvider>
  );
}
