// The classic script registers the tag, and defines no global.
import './index.js';
