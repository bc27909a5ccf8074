// The built-in effects. Importing a module defines its effect, and effects of the same kind run in this order.
import './flow.js';
import './magnet.js';
import './wave.js';
import './ripple.js';
import './gravity.js';
import './spray.js';
import './erase.js';
import './assemble.js';
import './gather.js';
import './collapse.js';
import './dissolve.js';
import './shatter.js';
import './topple.js';
import './morph.js';
import './flip.js';
import './hold.js';

export * from './registry.js';
