import { z } from 'zod';
import { uuid } from './init';

/** An ISO 8601 time, rewritten in a form and range that PostgreSQL takes. */
export const time = z.iso
  .datetime({ offset: true })
  .transform((text) => new Date(text).toISOString())
  .refine((text) => /^(?!0000)\d{4}-/.test(text), 'must be in the years 1 to 9999');

const position = z.tuple([time, uuid]).transform(([time, id]) => ({ time, id }));

/** Where a page that is ordered by time and id ended. None asks for the first page. */
export const timeCursor = z
  .string()
  .nullish()
  .transform((text, context) => {
    if (!text) return undefined;
    const { data } = position.safeParse(text.split('_'));
    if (!data) context.addIssue('must be the nextCursor of an earlier page');
    return data;
  });
