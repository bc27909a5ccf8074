import { Failure } from '../util/failure.js';
import { modelSupportFor, naming } from './model.js';
import { discard } from './response.js';
import { quoted } from './source.js';

/** A disc that the shader shades as a sphere. Few sides will do for a small one. */
function disc(sides: number): Float32Array {
  const corner = (index: number): number[] => {
    const [x, y] = [Math.cos, Math.sin].map((wave) => wave((2 * Math.PI * index) / sides));
    return [x / 2, y / 2, 0, x, y, 0];
  };
  return new Float32Array(
    Array.from({ length: sides - 2 }, (_, at) => [0, at + 1, at + 2].flatMap(corner)).flat(),
  );
}

/** The triangles of a block that isn't a box, in a grid of this many columns. */
export async function openShape(shape: string, columns: number, signal: AbortSignal): Promise<Float32Array> {
  if (shape === 'sphere') return disc(columns > 200 ? 8 : 24);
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

  async open(shape: string, columns: number, signal: AbortSignal): Promise<Float32Array> {
    if (this.#last?.url === shape) return this.#last.triangles;
    const triangles = await openShape(shape, columns, signal);
    signal.throwIfAborted();
    // A sphere depends on the grid, and costs nothing to make again.
    if (shape !== 'sphere') this.#last = { url: shape, triangles };
    return triangles;
  }

  clear(): void {
    this.#last = undefined;
  }
}
