/** The classic script holds the runtime already, which asks for whatever else it needs at once. */
export function prefetchFor(): void {}
