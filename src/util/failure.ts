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

export function warn(message: string): void {
  // Work that was under way fails in a frame that has been removed, which is nobody's fault.
  if (!globalThis.closed) console.warn(`<pixel-blocks> ${message}`);
}
