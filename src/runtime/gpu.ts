import { Lease } from '../core/devices.js';
import { cancelFrame, requestFrame } from '../core/loop.js';
import { Scene } from '../core/scene.js';

/** The page has one device and one frame loop. Code in another chunk that draws without an element is handed these. */
export const GPU = { Lease, Scene, requestFrame, cancelFrame };
