'use client';

import { useEffect, useSyncExternalStore, type ReactNode } from 'react';
import { IntlProvider } from 'use-intl';
import { readStored, subscribeToStored, writeStored } from '@/components/shell/stored';
import { LOCALES, type Locale } from './define-messages';

const KEY = 'locale';
const TIME_ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;

export function chooseLocale(locale: string): void {
  writeStored(KEY, locale);
}

/** The viewer's choice, else the first of the browser's languages that Fermata speaks. */
function preferredLocale(): Locale {
  const wanted = [readStored(KEY), ...navigator.languages.map((tag) => tag.split('-')[0])];
  return wanted.find((language): language is Locale => LOCALES.some((locale) => locale === language)) ?? 'en';
}

export function LanguageProvider({ children }: { children: ReactNode }): ReactNode {
  const locale = useSyncExternalStore<Locale>(subscribeToStored, preferredLocale, () => 'en');
  useEffect(() => {
    document.documentElement.lang = locale;
  }, [locale]);
  return (
    <IntlProvider locale={locale} timeZone={TIME_ZONE}>
      {children}
    </IntlProvider>
  );
}
