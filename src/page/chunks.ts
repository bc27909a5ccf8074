// The ways of reading the page that only some elements need. They load on first use.
import { Chunk } from '../util/chunk.js';

export const TEXT_LAYOUT = new Chunk('Text layout', () => import('./text-layout.js'));
export const TRIGGERS = new Chunk('Support for triggers', () => import('./triggers.js'));
