// The classic script is built with load-extras.classic.ts in this file's place.
import type { all } from './extras.js';

/** Unset until loaded. */
export let extras: typeof all | undefined;

export async function loadExtras(): Promise<typeof all> {
  return (extras ??= (await import('./extras.js')).all);
}
