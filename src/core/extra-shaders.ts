/** The part of a language's shaders that most pages never need, and its stand-in until one does. */
export class ExtraShaders {
  code: string;
  #loading?: Promise<unknown>;
  readonly #fetch: () => Promise<{ default: string }>;
  #isLoaded: boolean;

  constructor(stubs: string, fetch: () => Promise<{ default: string }>) {
    this.code = stubs;
    this.#fetch = fetch;
    this.#isLoaded = !stubs;
  }

  readonly load = (): Promise<unknown> | undefined => {
    if (this.#isLoaded) return;
    return (this.#loading ??= this.#fetch().then((module) => {
      this.code = module.default;
      this.#isLoaded = true;
    }));
  };
}
