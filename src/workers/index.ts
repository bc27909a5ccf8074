export { OffsetWorkers, type OffsetTarget, type OffsetWorkersOptions } from './offset-workers.js';
export { serveOffsets, type Band, type ComputeOffsets } from './serve-offsets.js';
