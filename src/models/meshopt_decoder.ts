// The built file takes its name from this one.
import { MeshoptDecoder } from 'meshoptimizer/decoder';

export { MeshoptDecoder };

// Parcel drops the exports of a file that it copies for the worker, so the worker finds them here. See decoders.ts.
if ('WorkerGlobalScope' in globalThis) Object.assign(globalThis, { meshoptExports: { MeshoptDecoder } });
