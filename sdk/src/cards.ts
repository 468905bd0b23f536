import * as z from 'zod';

const text = z.string().min(1);
const webUrl = z.url({ protocol: /^https?$/, error: 'must be an http:// or https:// URL' });

/**
 * A button. The page POSTs `{ operationId }` to `path` on the app's backend, through Core. The app answers 2xx, or
 * an error `{ code, message }` that the card shows. Without a `label`, the page words it in the user's language.
 */
export const cardActionSchema = z.object({
  path: z.string().regex(/^\/(?!\/)[^\s\\]*$/, 'must be a path on the app, such as /actions/approve'),
  label: text.optional(),
});

export const actionRequestSchema = z.object({ operationId: z.string() });

const heading = {
  title: text,
  description: z.string().optional(),
  details: z.array(z.object({ label: text, value: z.string() })).optional(),
};

export const approvalCardSchema = z.object({
  kind: z.literal('approval'),
  ...heading,
  /** Leave both buttons out when someone other than the conversation's user decides. */
  approve: cardActionSchema.optional(),
  decline: cardActionSchema.optional(),
});

export const linkCardSchema = z.object({
  kind: z.literal('link'),
  ...heading,
  url: webUrl,
  /** Picks the icon, and the link's words when there is no `label`. */
  purpose: z.enum(['sign-in', 'pay']).optional(),
  label: text.optional(),
  cancel: cardActionSchema.optional(),
});

export const deviceCodeCardSchema = z.object({
  kind: z.literal('device-code'),
  ...heading,
  code: text,
  verificationUrl: webUrl,
  /** The same page with the code filled in. The QR code holds this if it is given, else `verificationUrl`. */
  verificationUrlComplete: webUrl.optional(),
  cancel: cardActionSchema.optional(),
});

export const progressCardSchema = z.object({
  kind: z.literal('progress'),
  ...heading,
  /** Left out while the app cannot tell. */
  percent: z.number().min(0).max(100).optional(),
  cancel: cardActionSchema.optional(),
});

/** The shapes of `data` that Fermata draws itself. The conversation's user can read every field. */
export const cardSchema = z.discriminatedUnion('kind', [
  approvalCardSchema,
  linkCardSchema,
  deviceCodeCardSchema,
  progressCardSchema,
]);

export type CardAction = z.infer<typeof cardActionSchema>;
export type ApprovalCard = z.infer<typeof approvalCardSchema>;
export type LinkCard = z.infer<typeof linkCardSchema>;
export type DeviceCodeCard = z.infer<typeof deviceCodeCardSchema>;
export type ProgressCard = z.infer<typeof progressCardSchema>;
export type Card = z.infer<typeof cardSchema>;

// The builders throw on a wrong field, which the page would otherwise show as plain data.

export function approvalCard(fields: Omit<ApprovalCard, 'kind'>): ApprovalCard {
  return approvalCardSchema.parse({ ...fields, kind: 'approval' });
}

export function linkCard(fields: Omit<LinkCard, 'kind'>): LinkCard {
  return linkCardSchema.parse({ ...fields, kind: 'link' });
}

export function deviceCodeCard(fields: Omit<DeviceCodeCard, 'kind'>): DeviceCodeCard {
  return deviceCodeCardSchema.parse({ ...fields, kind: 'device-code' });
}

export function progressCard(fields: Omit<ProgressCard, 'kind'>): ProgressCard {
  return progressCardSchema.parse({ ...fields, kind: 'progress' });
}
