import { all } from './extras.js';

export const extras: typeof all | undefined = all;

export async function loadExtras(): Promise<typeof all> {
  return all;
}
