export const LOCALES = ['en', 'vi', 'ja'] as const;
export type Locale = (typeof LOCALES)[number];

declare module 'use-intl' {
  interface AppConfig {
    Locale: (typeof LOCALES)[number];
  }
}

export type MessageTree = { [key: string]: string | MessageTree };

type Translation<English> = {
  [Key in keyof English]: English[Key] extends string ? string : Translation<English[Key]>;
};

export type Messages<English extends MessageTree> = { en: English } & Record<
  Exclude<Locale, 'en'>,
  NoInfer<Translation<English>>
>;

/** One area's ICU messages. English sets the keys and the arguments, so a missing translation is a type error. */
export function defineMessages<const English extends MessageTree>(messages: Messages<English>): Messages<English> {
  return messages;
}
