import { createTranslator, useLocale } from 'use-intl';
import type { Locale, Messages, MessageTree } from './define-messages';

export type Translator<English extends MessageTree> = ReturnType<typeof createTranslator<English>>;

// A translator keeps the messages that it has parsed, so all components of an area share one.
const translators = new WeakMap<object, unknown>();

function translatorFor<English extends MessageTree>(area: Messages<English>, locale: Locale): Translator<English> {
  const messages = area[locale] as English;
  if (!translators.has(messages)) translators.set(messages, createTranslator({ locale, messages }));
  return translators.get(messages) as Translator<English>;
}

/** The `t` of use-intl, over one area's messages in the viewer's language. */
export function useT<English extends MessageTree>(area: Messages<English>): Translator<English> {
  return translatorFor(area, useLocale());
}
