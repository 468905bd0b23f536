import '@fontsource-variable/inter';
import '@fontsource-variable/newsreader';
import './globals.css';
import type { Metadata, Viewport } from 'next';
import { headers } from 'next/headers';
import type { ReactNode } from 'react';
import { Providers } from '@/components/shell/providers';

// No title here: each page renders <PageTitle>, which follows the language and the count of waiting items.
export const metadata: Metadata = {
  icons: { icon: '/icon.svg', apple: '/apple-touch-icon.png' },
  robots: { index: false },
};

export const viewport: Viewport = { interactiveWidget: 'resizes-content' };

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const nonce = (await headers()).get('x-nonce') ?? undefined;
  return (
    <html lang="en" suppressHydrationWarning>
      <body>
        <Providers nonce={nonce}>{children}</Providers>
      </body>
    </html>
  );
}
