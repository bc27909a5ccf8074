import { Failure } from './failure.js';

/** Code that is loaded on first use. */
interface Chunk<Module> {
  /** A unique name, which is also part of the file's name. */
  name: string;
  /** The name for it in error messages. */
  title: string;
  /** Its dynamic import. */
  load(): Promise<Module>;
  /** What to do if it can't be loaded. */
  advice?: string;
}

const USUAL_ADVICE = 'Check the connection, and publish all the built files together.';
const modules = new Map<string, unknown>();
const failureCounts = new Map<string, number>();

/**
 * Imports a chunk so that a failure is not final. Firefox remembers a failed import until the page is closed,
 * and a cache may keep the server's error, so later calls also ask for the file under another query.
 */
export async function importChunk<Module>(chunk: Chunk<Module>): Promise<Module> {
  if (!modules.has(chunk.name))
    modules.set(chunk.name, await chunk.load().catch((error) => retry(chunk, error)));
  return modules.get(chunk.name) as Module;
}

async function retry(
  { name, title, advice = USUAL_ADVICE }: Chunk<unknown>,
  error: unknown,
): Promise<unknown> {
  // The URL that a bundler gave the file can be learnt only from the error message. WebKit's message lacks it, but
  // WebKit doesn't cache a failed import, so it needs no other URL.
  const url = /imported module: (\S+)$/.exec(`${error}`)?.[1];
  const failures = failureCounts.get(name) ?? 0;
  failureCounts.set(name, failures + 1);
  if (url && failures) {
    const fresh = new URL(url);
    fresh.searchParams.set('retry', `${failures}`);
    const module = await import(/* @vite-ignore */ /* webpackIgnore: true */ fresh.href).catch(() => {});
    if (module) return module;
  }
  throw new Failure('load', `${title} could not be loaded from "${url ?? name}". ${advice}`);
}
