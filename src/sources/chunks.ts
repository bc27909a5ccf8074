// The code for each kind of source other than a plain still picture, and for shapes and palettes. It loads on first use.
import type { ModelSupport } from '../models/types.js';
import { Chunk } from '../util/chunk.js';

/** A smaller picture decodes within a frame or two, and needs no worker. */
export const LARGE_PIXELS = 3_000_000;

export const LARGE_IMAGE = new Chunk('Support for large pictures', () => import('./large-image.js'));
export const MODELS = new Chunk<ModelSupport>('Model support', () => import('../models/index.js'));
export const FAST_PATH = new Chunk('The fast path for video', () => import('./video/fast-path.js'));
export const BY_CONTENT = new Chunk('The code that tells what a file holds', () => import('./sniff.js'));
export const MOVING = new Chunk('Support for moving pictures', () => import('./moving.js'));
export const TEXT = new Chunk('Text support', () => import('./text/index.js'));
export const SHAPES = new Chunk('Support for shapes', () => import('./shape.js'));
export const PALETTE = new Chunk('Palette support', () => import('./palette/index.js'));
