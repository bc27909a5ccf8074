// The query words that both the bench and the long page take.

const MULTIPLES: Record<string, number> = { k: 1e3, m: 1e6 };

export function numberFrom(name: string, word: string, limit: number): number {
  const multiple = MULTIPLES[word.at(-1)!];
  const value = Math.round(multiple ? Number(word.slice(0, -1)) * multiple : Number(word));
  if (value >= 1 && value <= limit) return value;
  throw new Error(`"${name}" takes a number from 1 to ${limit}, not "${word}".`);
}

/** The other build's script. A link must not be able to run another site's code here. */
export function againstFrom(query: URLSearchParams): string | undefined {
  const word = query.get('against');
  if (word === null) return undefined;
  const url = URL.parse(word || 'other/pixel-blocks.js', location.href);
  if (url?.origin === location.origin) return url.href;
  throw new Error(`"against" takes the URL of a script on this origin, not "${word}".`);
}

export async function report(path: string, body: BodyInit): Promise<void> {
  if (new URLSearchParams(location.search).has('report')) await fetch(path, { method: 'POST', body });
}
