// For a build that holds the runtime already: importing this module marks it as loaded.
import { RUNTIME } from '../chunks.js';
import * as runtime from './runtime.js';

RUNTIME.module = runtime;
