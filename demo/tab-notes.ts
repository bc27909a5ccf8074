// Notes that last as long as the tab. Where storage is full or turned off, they are simply not kept.

export function recall<Value>(key: string): Value | undefined {
  try {
    return JSON.parse(sessionStorage.getItem(`pixel-blocks-${key}`)!) ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(key: string, value: unknown): void {
  try {
    sessionStorage.setItem(`pixel-blocks-${key}`, JSON.stringify(value));
  } catch {
    // The page works without it.
  }
}
