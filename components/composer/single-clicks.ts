import type { MouseEvent } from 'react';

/**
 * For `onClickCapture` on a list whose rows leave when they are acted on. The next row slides under the pointer,
 * so the second half of a double click would approve something that the user never read.
 */
export function allowOnlySingleClicks(event: MouseEvent): void {
  if (event.detail < 2) return;
  event.preventDefault();
  event.stopPropagation();
}
