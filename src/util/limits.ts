// Messages for what is too large.
import { Failure } from './failure.js';

/**
 * Returns a phrase for a message, such as "2,001 frames, over the limit of 2,000", or `undefined` if the amount is
 * within the limit.
 */
export function excess(amount: number, limit: number, unit: string): string | undefined {
  if (amount <= limit) return;
  const [has, allowed] = [amount, limit].map((number) => Math.ceil(number).toLocaleString('en'));
  return `${has} ${unit}, over the limit of ${allowed}`;
}

export function outOfMemory(): Failure {
  return new Failure('no-gpu', 'The GPU is out of memory. Close other tabs.');
}
