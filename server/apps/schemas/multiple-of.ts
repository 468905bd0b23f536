import type { Ajv } from 'ajv';

/** 19.99 is a multiple of 0.01, though not in binary. Ajv's own tolerance is fixed, which fails large and small values. */
export function divideAsDecimals(ajv: Pick<Ajv, 'removeKeyword' | 'addKeyword'>): void {
  ajv.removeKeyword('multipleOf');
  ajv.addKeyword({
    keyword: 'multipleOf',
    type: 'number',
    errors: false,
    validate(step: number, value: number) {
      const times = value / step;
      return Math.abs(times - Math.round(times)) <= 2 * Number.EPSILON * Math.abs(times);
    },
    error: { message: ({ schema }) => `must be a multiple of ${String(schema)}` },
  });
}
