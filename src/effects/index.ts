// Our own effects. Each is defined by being imported, and those of one kind act in this order.
import './flow.js';
import './magnet.js';
import './wave.js';
import './gravity.js';
import './spray.js';
import './assemble.js';
import './gather.js';
import './collapse.js';
import './dissolve.js';
import './morph.js';
import './hold.js';

export * from './registry.js';
