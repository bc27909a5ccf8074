// The distance from each pixel of a picture to its outline.

/** A pixel that is at least this opaque is inside. It is low, so that a hairline of a letter still counts. */
const LEAST_ALPHA = 80;
/** The outline lies this far out from the middle of such a pixel. That is short of half, as the pixel may be faint. */
const EDGE = 0.1;

/**
 * For each pixel, the distance to the nearest one that `isSeed` picks. Two sweeps hand on the way to that pixel from
 * neighbour to neighbour, which is exact to a fraction of a pixel.
 */
function distancesTo(isSeed: (at: number) => boolean, width: number, height: number): Float32Array {
  const far = width + height;
  const [across, down] = [0, 1].map(() => new Int16Array(width * height));
  const squares = new Float32Array(width * height).map((_, at) => (isSeed(at) ? 0 : Infinity));
  const offer = (x: number, y: number, dx: number, dy: number): void => {
    const [at, from] = [y * width + x, (y + dy) * width + x + dx];
    if (x + dx < 0 || x + dx >= width || !(squares[from] < Infinity)) return;
    const square = (across[from] + dx) ** 2 + (down[from] + dy) ** 2;
    if (square >= squares[at]) return;
    squares[at] = square;
    across[at] = across[from] + dx;
    down[at] = down[from] + dy;
  };
  for (const way of [1, -1]) {
    for (let y = way > 0 ? 0 : height - 1; y >= 0 && y < height; y += way) {
      for (let x = 0; x < width; x++) {
        for (let dx = -1; dx <= 1; dx++) offer(x, y, dx, -way);
        offer(x, y, -1, 0);
      }
      for (let x = width - 1; x >= 0; x--) offer(x, y, 1, 0);
    }
  }
  return squares.map((square) => Math.min(Math.sqrt(square), far));
}

/** In pixels, and negative inside. */
export function signedDistances({ data, width, height }: ImageData): Float32Array {
  const isInside = (at: number): boolean => data[at * 4 + 3] >= LEAST_ALPHA;
  const inward = distancesTo((at) => !isInside(at), width, height);
  return distancesTo(isInside, width, height).map((outward, at) => (outward || 1 - inward[at]) - EDGE);
}
