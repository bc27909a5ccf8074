import type { Channel } from './geometry.js';
import type { Part } from './parts.js';

/**
 * A cursor that shows one triangle of a model at a time. Reusing it means that instanced meshes cost no memory, and
 * that loops allocate nothing.
 */
export class Triangle {
  part: Part;
  /** The vertex index of each corner, anticlockwise. */
  readonly vertices = new Uint32Array(3);
  /** x, y and z of each corner, in the scene. */
  readonly corners = new Float64Array(9);
  readonly normal = new Float64Array(3);
  /** The barycentric coordinates of the current point, which `blend` and `writePoint` read. */
  readonly weights = new Float64Array(3);
  area = 0;
  /** A bit for each corner whose vertex no earlier triangle has used, so that a shared vertex counts once. */
  newCorners = 0;
  readonly #parts: Part[];

  constructor(parts: Part[]) {
    this.#parts = parts;
    this.part = parts[0];
  }

  /** False for a triangle that shows nothing: one with no area, or at no finite place. */
  get isShown(): boolean {
    return this.area > 0 || (this.part.geometry.isPoints && !Number.isNaN(this.area));
  }

  moveTo(id: number): void {
    if (id < this.part.firstTriangle || id >= this.part.endTriangle) this.part = this.#partOf(id);
    const { geometry, matrix, firstTriangle, isMirrored } = this.part;
    const { values, size, scale } = geometry.position;
    const { corners, normal } = this;
    const index = id - firstTriangle;
    this.newCorners = 0;
    for (let corner = 0; corner < 3; corner++) {
      const stored = isMirrored ? 2 - corner : corner;
      const vertex = (this.vertices[corner] = geometry.corners[3 * index + stored]);
      this.newCorners |= ((geometry.newCorners[index] >> stored) & 1) << corner;
      const x = values[size * vertex] * scale;
      const y = values[size * vertex + 1] * scale;
      const z = values[size * vertex + 2] * scale;
      for (let axis = 0; axis < 3; axis++) {
        corners[3 * corner + axis] =
          matrix[axis] * x + matrix[4 + axis] * y + matrix[8 + axis] * z + matrix[12 + axis];
      }
    }
    for (let axis = 0; axis < 3; axis++) {
      const u = (axis + 1) % 3;
      const v = (axis + 2) % 3;
      normal[axis] =
        (corners[3 + u] - corners[u]) * (corners[6 + v] - corners[v]) -
        (corners[3 + v] - corners[v]) * (corners[6 + u] - corners[u]);
    }
    const length = Math.sqrt(normal[0] ** 2 + normal[1] ** 2 + normal[2] ** 2);
    this.area = Number.isFinite(length) ? length / 2 : NaN;
    // A point of a point cloud has no normal, so it faces +z.
    for (let axis = 0; axis < 3; axis++) normal[axis] = length ? normal[axis] / length : axis >> 1;
  }

  pickCorner(corner: number): void {
    this.weights.fill(0)[corner] = 1;
  }

  /** Returns one component of a vertex attribute, interpolated at the current point. */
  blend({ values, size, scale }: Channel, component: number): number {
    const { vertices, weights } = this;
    return (
      (weights[0] * values[size * vertices[0] + component] +
        weights[1] * values[size * vertices[1] + component] +
        weights[2] * values[size * vertices[2] + component]) *
      scale
    );
  }

  /** Whether a vertex attribute is the same at all three corners. One that is missing counts as the same. */
  isConstant(channel?: Channel): boolean {
    if (!channel) return true;
    const { values, size } = channel;
    const { vertices } = this;
    for (let component = 0; component < size; component++) {
      const first = values[size * vertices[0] + component];
      if (first !== values[size * vertices[1] + component]) return false;
      if (first !== values[size * vertices[2] + component]) return false;
    }
    return true;
  }

  /** Writes the position and the unit normal at the current point. */
  writePoint(target: Float32Array, offset: number, centre: number[], scale: number): void {
    const { corners, weights } = this;
    for (let axis = 0; axis < 3; axis++) {
      const at = weights[0] * corners[axis] + weights[1] * corners[3 + axis] + weights[2] * corners[6 + axis];
      target[offset + axis] = (at - centre[axis]) * scale;
      target[offset + 3 + axis] = this.normal[axis];
    }
    const { geometry, normalMatrix: matrix } = this.part;
    if (!geometry.normal || !matrix) return;
    const storedX = this.blend(geometry.normal, 0);
    const storedY = this.blend(geometry.normal, 1);
    const storedZ = this.blend(geometry.normal, 2);
    const x = matrix[0] * storedX + matrix[3] * storedY + matrix[6] * storedZ;
    const y = matrix[1] * storedX + matrix[4] * storedY + matrix[7] * storedZ;
    const z = matrix[2] * storedX + matrix[5] * storedY + matrix[8] * storedZ;
    const length = Math.sqrt(x * x + y * y + z * z);
    if (!(length > 0 && length < Infinity)) return;
    target[offset + 3] = x / length;
    target[offset + 4] = y / length;
    target[offset + 5] = z / length;
  }

  #partOf(id: number): Part {
    let low = 0;
    let high = this.#parts.length - 1;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (id < this.#parts[middle].endTriangle) high = middle;
      else low = middle + 1;
    }
    return this.#parts[low];
  }
}
