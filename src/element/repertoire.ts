import { definitions, isTimed } from '../effects/index.js';
import type { Repertoire } from '../playback/player.js';
import { words } from '../util/setting.js';
import type { Settings } from './settings.js';

/** The effects that are in force. With motion reduced, only the timeline's are, for script to scrub. */
export function repertoireOf({ effect, transition, motion }: Settings, prefersStill: boolean): Repertoire {
  const isStill = motion === 'never' || (motion === 'auto' && prefersStill);
  const [effects, [changing]] = [effect, transition].map((names) =>
    words(names)
      .flatMap((name) => definitions.get(name) ?? [])
      .filter((definition) => !definition.isOff && (!isStill || isTimed(definition))),
  );
  return { effects, transition: isStill ? undefined : changing?.transition, isStill };
}
