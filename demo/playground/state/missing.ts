// The files that a link names and this browser doesn't have. A sample keeps the place of each.
import { type SceneSource, stampOf } from '../../scene/scene.js';

/** Empty if no file is missing. */
export function askForMissing(sources: SceneSource[]): string {
  const names = sources.flatMap(({ missing }) => missing?.name ?? []).join(', ');
  return names && `A link can't carry files. Drop in ${names} to see the picture that it was made with.`;
}

/** A copy that someone has sent has a new date, so the name is enough. The stamp tells apart files of one name. */
function placeOf(file: File, sources: SceneSource[]): number {
  const named = sources.filter(({ missing }) => missing?.name === file.name);
  return sources.indexOf(named.find(({ missing }) => missing!.stamp === stampOf(file)) ?? named[0]);
}

/** Puts each new source that was missing in its place. Gives the list, and the new sources that have no place in it. */
export function fillMissing(
  sources: SceneSource[],
  arrivals: SceneSource[],
): { filled: SceneSource[]; others: SceneSource[] } {
  const filled = [...sources];
  const others: SceneSource[] = [];
  for (const source of arrivals) {
    const place = source.file ? placeOf(source.file, filled) : -1;
    if (place < 0) others.push(source);
    else filled[place] = source;
  }
  return { filled, others };
}
