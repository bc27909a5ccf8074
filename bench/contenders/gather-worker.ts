import { serveOffsets } from 'pixel-blocks/workers';
import { gatherOffsets } from './gather-motion.js';

serveOffsets(gatherOffsets);
