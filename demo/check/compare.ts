// Compares a frame with the expected one.

/** The size of a frame, in the display's own pixels. */
export const FRAME = { width: 288, height: 180 };
/** Drivers smooth edges in their own ways, so the means of squares of this many pixels a side are compared. */
const SQUARE = 4;
/** A square is wrong if one of its channels is off by more than this, of 255. */
const CHANNEL_TOLERANCE = 24;
/** A frame passes if at most this share of its squares is wrong. */
export const WRONG_SHARE_TOLERANCE = 0.02;

const EXPECTED = import.meta.glob<string>('./expected/*.webp', {
  eager: true,
  query: '?url&no-inline',
  import: 'default',
});

export function expectedUrlOf(name: string): string | undefined {
  return EXPECTED[`./expected/${name}.webp`];
}

function createContext(): CanvasRenderingContext2D {
  return Object.assign(document.createElement('canvas'), FRAME).getContext('2d', {
    willReadFrequently: true,
  })!;
}

/** Red, green, blue and alpha for each square. Colours are weighted by alpha, as a clear pixel's colour means nothing. */
async function squaresOf(url: string): Promise<Float32Array> {
  const image = Object.assign(new Image(), { src: url });
  await image.decode();
  const context = createContext();
  context.drawImage(image, 0, 0, FRAME.width, FRAME.height);
  const { data } = context.getImageData(0, 0, FRAME.width, FRAME.height);
  const squares = new Float32Array(data.length / SQUARE ** 2);
  for (let y = 0; y < FRAME.height; y++) {
    for (let x = 0; x < FRAME.width; x++) {
      const from = 4 * (y * FRAME.width + x);
      const to = 4 * (Math.floor(y / SQUARE) * (FRAME.width / SQUARE) + Math.floor(x / SQUARE));
      const weight = data[from + 3] / SQUARE ** 2;
      for (let channel = 0; channel < 3; channel++)
        squares[to + channel] += (data[from + channel] / 255) * weight;
      squares[to + 3] += weight;
    }
  }
  return squares;
}

/** The share of the picture that differs between two frames. */
export async function wrongShareOf(drawnUrl: string, expectedUrl: string): Promise<number> {
  const [drawn, expected] = await Promise.all([drawnUrl, expectedUrl].map(squaresOf));
  let wrong = 0;
  for (let at = 0; at < drawn.length; at += 4) {
    const isOff = (value: number, channel: number): boolean =>
      Math.abs(value - expected[at + channel]) > CHANNEL_TOLERANCE;
    if (drawn.subarray(at, at + 4).some(isOff)) wrong++;
  }
  return wrong / (drawn.length / 4);
}

/** Some browsers give a page false pixels, so that it can't tell one device from another. */
export function canReadPixels(): boolean {
  const context = Object.assign(createContext(), { fillStyle: 'rgb(128, 128, 128)' });
  context.fillRect(0, 0, FRAME.width, FRAME.height);
  const { data } = context.getImageData(0, 0, FRAME.width, FRAME.height);
  return data.every((value, at) => at % 4 === 3 || Math.abs(value - 128) <= CHANNEL_TOLERANCE);
}
