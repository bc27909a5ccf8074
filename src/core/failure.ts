/** Why blocks could not be shown. */
export type FailureCode = 'load' | 'unsupported' | 'cors' | 'no-gpu' | 'device-lost' | 'limit';

/** An error whose message tells the page's author how to mend it. */
export class Failure extends Error {
  constructor(
    readonly code: FailureCode,
    message: string,
  ) {
    super(message);
  }
}
