'use client';

import { MonitorIcon, MoonIcon, SunIcon } from 'lucide-react';
import { useTheme } from 'next-themes';
import type { ReactNode } from 'react';
import { useLocale } from 'use-intl';
import { LOCALES, type Locale } from '@/components/i18n/define-messages';
import { chooseLocale } from '@/components/i18n/language-provider';
import { useT } from '@/components/i18n/use-t';
import {
  DropdownMenuLabel,
  DropdownMenuRadioGroup,
  DropdownMenuRadioItem,
  DropdownMenuSeparator,
} from '@/components/ui/dropdown-menu';
import { shellMessages } from './messages';

const LANGUAGE_NAMES: Record<Locale, string> = { en: 'English', vi: 'Tiếng Việt', ja: '日本語' };

const THEMES = [
  { name: 'system', Icon: MonitorIcon },
  { name: 'light', Icon: SunIcon },
  { name: 'dark', Icon: MoonIcon },
] as const;

/** Theme and language, as items of a dropdown menu. */
export function PreferenceItems(): ReactNode {
  const t = useT(shellMessages);
  const { theme, setTheme } = useTheme();
  return (
    <>
      <DropdownMenuRadioGroup aria-label={t('theme')} value={theme} onValueChange={setTheme}>
        <DropdownMenuLabel>{t('theme')}</DropdownMenuLabel>
        {THEMES.map(({ name, Icon }) => (
          <DropdownMenuRadioItem key={name} value={name}>
            <Icon className="text-muted-foreground" /> {t(`themes.${name}`)}
          </DropdownMenuRadioItem>
        ))}
      </DropdownMenuRadioGroup>
      <DropdownMenuSeparator />
      <DropdownMenuRadioGroup aria-label={t('language')} value={useLocale()} onValueChange={chooseLocale}>
        <DropdownMenuLabel>{t('language')}</DropdownMenuLabel>
        {LOCALES.map((locale) => (
          <DropdownMenuRadioItem key={locale} value={locale} lang={locale}>
            {LANGUAGE_NAMES[locale]}
          </DropdownMenuRadioItem>
        ))}
      </DropdownMenuRadioGroup>
    </>
  );
}
