// The classic script. It is one file, so its elements need not wait for the runtime.
import './element/blocks/preloaded.js';
import './web.js';
