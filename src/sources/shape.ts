import { Failure } from '../util/failure.js';
import { modelSupportFor, naming } from './model.js';
import { discard } from './response.js';
import { quoted } from './source.js';

/** The triangles of a disc that the shader shades as a sphere. On a fine grid it is small, so few sides will do. */
export function sphereFor(columns: number): Float32Array {
  const sides = columns > 200 ? 8 : 24;
  const corner = (index: number): number[] => {
    const [x, y] = [Math.cos, Math.sin].map((wave) => wave((2 * Math.PI * index) / sides));
    return [x / 2, y / 2, 0, x, y, 0];
  };
  return new Float32Array(
    Array.from({ length: sides - 2 }, (_, at) => [0, at + 1, at + 2].flatMap(corner)).flat(),
  );
}

/** Fetches a .glb mesh, and gives its triangles. */
async function openShape(shape: string, signal: AbortSignal): Promise<Float32Array> {
  const name = `The shape ${quoted(shape)}`;
  const response = await fetch(shape, { signal }).catch(() => {});
  signal.throwIfAborted();
  if (!response?.ok) {
    if (response) discard(response);
    const cause = response ? `HTTP ${response.status}` : 'no answer, or no CORS headers';
    throw new Failure('load', `${name} could not be loaded: ${cause}. Check the URL.`);
  }
  return (await modelSupportFor(response)).openShape(response, signal).catch(naming(name));
}

/** Keeps the last mesh that opened, so that a change of grid doesn't fetch it again. */
export class ShapeCache {
  #last?: { url: string; triangles: Float32Array };

  async open(shape: string, signal: AbortSignal): Promise<Float32Array> {
    if (this.#last?.url === shape) return this.#last.triangles;
    const triangles = await openShape(shape, signal);
    signal.throwIfAborted();
    this.#last = { url: shape, triangles };
    return triangles;
  }

  clear(): void {
    this.#last = undefined;
  }
}
