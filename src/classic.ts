// The classic script registers the tag, and defines no global.
// The shaders go first: in the middle, they would cut the rest in two for gzip.
import 'virtual:shaders/glsl';
import './index.js';
