// The frozen fixtures of every release, oldest first. A later release holds only what it added.
import * as first from './8969557/index.mjs';
import * as second from './8bab03c/index.mjs';

const RELEASES = Object.entries({ 8969557: first, '8bab03c': second });

/** The items of a list fixture, from all releases. */
export function listOf(fixture) {
  return RELEASES.flatMap(([, release]) => release[fixture] ?? []);
}

/** `[key, value, release]` for each entry of a table fixture, from all releases. */
export function entriesOf(fixture) {
  return RELEASES.flatMap(([name, release]) =>
    Object.entries(release[fixture] ?? {}).map((entry) => [...entry, name]),
  );
}
