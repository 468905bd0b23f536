import { useMemo, useSyncExternalStore } from 'react';
import type { AppLocales } from '../protocol';
import type { PageLink } from './page-link';

type Translate = (key: string, values?: Record<string, unknown>) => string;

const PLACEHOLDER = /\{\{\s*(\w+)\s*\}\}|\{(\w+)\}/g;

export function createUseLocale(page: PageLink, locales: AppLocales): () => { locale: string; t: Translate } {
  return function useLocale() {
    const locale = useSyncExternalStore(page.listen, () => page.state().locale);
    return useMemo(() => ({ locale, t: translator(locales, locale) }), [locale]);
  };
}

/** Tries the language, its regional files (`ja-JP`), then the app's default. A key that none has stands for itself. */
export function translator({ default: defaultLocale, messages }: AppLocales, locale: string): Translate {
  const regional = Object.keys(messages).filter((name) => name.startsWith(`${locale}-`));
  const catalogs = [locale, ...regional, defaultLocale ?? 'en'].map((name) => messages[name]);

  return (key, values = {}) => {
    const message = catalogs.map((catalog) => lookUp(catalog, key)).find((found) => found !== undefined) ?? key;
    return message.replace(PLACEHOLDER, (whole, doubled?: string, single?: string) => {
      const name = doubled ?? single ?? '';
      return Object.hasOwn(values, name) ? String(values[name]) : whole;
    });
  };
}

/** `a.b` is a flat key, or a path through nested objects. */
function lookUp(catalog: unknown, key: string): string | undefined {
  const child = (node: unknown, name: string): unknown => (node as Record<string, unknown> | undefined)?.[name];
  return [child(catalog, key), key.split('.').reduce(child, catalog)].find((found) => typeof found === 'string');
}
