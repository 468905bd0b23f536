const LONG_DIGITS = /\d{16}/;
const INTEGER = /^-?\d+$/;

function keepDigits(_key: string, value: unknown, context?: { source?: string }): unknown {
  const source = context?.source ?? '';
  return typeof value === 'number' && !Number.isSafeInteger(value) && INTEGER.test(source) ? source : value;
}

/** `JSON.parse`, except that an integer past 2^53 becomes its digits as text: a card must not show a rounded order number. */
export function parseKeepingDigits(text: string): unknown {
  return JSON.parse(text, LONG_DIGITS.test(text) ? keepDigits : undefined);
}

export async function fetchKeepingDigits(...request: Parameters<typeof fetch>): Promise<Response> {
  const response = await fetch(...request);
  return Object.assign(response, { json: async () => parseKeepingDigits(await response.text()) });
}
