/** Why blocks could not be shown. */
export type FailureCode = 'load' | 'unsupported' | 'cors' | 'no-gpu' | 'device-lost' | 'limit' | 'draw';

/** An error whose message tells the page's author how to mend it. */
export class Failure extends Error {
  constructor(
    readonly code: FailureCode,
    message: string,
  ) {
    super(message);
  }
}

/** Goes by the code, not the class: model support is built apart, with a class of its own. */
export function asFailure(error: unknown, code: FailureCode, preface = ''): Failure {
  return typeof (error as Failure).code === 'string'
    ? (error as Failure)
    : new Failure(code, `${preface}${error}`);
}

/** For a message, such as "2,001 frames, over the limit of 2,000". Gives nothing within the limit. */
export function excess(amount: number, limit: number, unit: string): string | undefined {
  if (amount <= limit) return;
  const [has, allowed] = [amount, limit].map((number) => Math.ceil(number).toLocaleString('en'));
  return `${has} ${unit}, over the limit of ${allowed}`;
}

export function outOfMemory(): Failure {
  return new Failure('no-gpu', 'The GPU is out of memory. Close other tabs.');
}

export function warn(message: string): void {
  // Work that was under way fails in a frame that has been removed, which is nobody's fault.
  if (!globalThis.closed) console.warn(`<pixel-blocks> ${message}`);
}
