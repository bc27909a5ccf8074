// The classic script registers the tag. It exports nothing, and so defines no global.
import './index.js';
