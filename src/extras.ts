// Everything that a picture under the magnet can do without. The ES modules load it on first use.
import { affordableShare } from './core/calibrate.js';
import { pairedCast } from './effects/pairing.js';
import { applyKey } from './sources/key.js';
import { openObject } from './sources/object.js';
import { openShape } from './sources/shape.js';
import { openOther } from './sources/sniff.js';
import { Control } from './element/control.js';
import { Trigger } from './element/trigger.js';
import { upgradeImage } from './element/upgrade.js';

export const all = {
  affordableShare,
  pairedCast,
  applyKey,
  openObject,
  openShape,
  openOther,
  Control,
  Trigger,
  upgradeImage,
};
