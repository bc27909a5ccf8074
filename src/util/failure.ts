/** Why blocks could not be shown. */
export type FailureCode = 'load' | 'unsupported' | 'cors' | 'no-gpu' | 'device-lost' | 'limit' | 'draw';

/** An error whose message tells the page's author how to fix it. */
export class Failure extends Error {
  constructor(
    readonly code: FailureCode,
    message: string,
  ) {
    super(message);
  }
}

/**
 * Wraps an error in a `Failure`, unless it is one. This checks `code` and not the class, because model support is a
 * separate bundle with its own copy of the class.
 */
export function asFailure(error: unknown, code: FailureCode, preface = ''): Failure {
  return typeof (error as Failure).code === 'string'
    ? (error as Failure)
    : new Failure(code, `${preface}${error}`);
}

export function warn(message: string): void {
  // When an iframe is removed, the work that was under way in it fails. That needs no warning.
  if (!globalThis.closed) console.warn(`<pixel-blocks> ${message}`);
}
