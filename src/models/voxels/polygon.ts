/** Six cuts leave a triangle nine corners at most. The rest is room for corners that rounding doubles. */
const MAX_CORNERS = 24;

/**
 * A convex part of a triangle. A corner (u, v) holds the barycentric weights of the triangle's second and third
 * corners.
 */
export class Polygon {
  readonly u = new Float64Array(MAX_CORNERS);
  readonly v = new Float64Array(MAX_CORNERS);
  count = 0;

  static wholeTriangle(): Polygon {
    const polygon = new Polygon();
    polygon.add(0, 0);
    polygon.add(1, 0);
    polygon.add(0, 1);
    return polygon;
  }

  add(u: number, v: number): void {
    this.u[this.count] = u;
    this.v[this.count++] = v;
  }

  /** Cuts along the line where `u * perU + v * perV` equals `limit`. */
  split(perU: number, perV: number, limit: number, below: Polygon, above: Polygon): void {
    const { u, v, count } = this;
    below.count = above.count = 0;
    for (let from = count - 1, to = 0; to < count; from = to++) {
      const fromHeight = u[from] * perU + v[from] * perV - limit;
      const toHeight = u[to] * perU + v[to] * perV - limit;
      if (fromHeight * toHeight < 0) {
        const along = fromHeight / (fromHeight - toHeight);
        const crossingU = u[from] + along * (u[to] - u[from]);
        const crossingV = v[from] + along * (v[to] - v[from]);
        below.add(crossingU, crossingV);
        above.add(crossingU, crossingV);
      }
      if (toHeight <= 0) below.add(u[to], v[to]);
      if (toHeight >= 0) above.add(u[to], v[to]);
    }
  }

  /** Writes the barycentric coordinates of the polygon's centroid, and returns its share of the triangle's area. */
  measure(weights: Float64Array): number {
    const { u, v, count } = this;
    let area = 0;
    let sumU = 0;
    let sumV = 0;
    for (let last = 2; last < count; last++) {
      const middle = last - 1;
      const part = Math.abs((u[middle] - u[0]) * (v[last] - v[0]) - (v[middle] - v[0]) * (u[last] - u[0]));
      area += part;
      sumU += part * (u[0] + u[middle] + u[last]);
      sumV += part * (v[0] + v[middle] + v[last]);
    }
    weights[1] = area ? sumU / (3 * area) : u[0];
    weights[2] = area ? sumV / (3 * area) : v[0];
    weights[0] = 1 - weights[1] - weights[2];
    return area;
  }
}
