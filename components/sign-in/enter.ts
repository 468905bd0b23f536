import { destination } from './destination';

/** A full page load that replaces this history entry, and with it any link's token. */
export function enter(): void {
  location.replace(destination(location.href));
}
