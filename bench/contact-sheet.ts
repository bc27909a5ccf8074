const ACROSS = 5;
const WIDTH = 320;
const HEIGHT = 180;
/** Beside each frame is a small square of it, at twice the size, in which single blocks show. */
const TILE_WIDTH = WIDTH + HEIGHT + 12;
const TILE_HEIGHT = HEIGHT + 24;

/** At its full size, on a white page. */
export function asJpeg(shot: ImageBitmap): Promise<Blob> {
  const context = new OffscreenCanvas(shot.width, shot.height).getContext('2d', {
    willReadFrequently: true,
  })!;
  context.fillStyle = '#fff';
  context.fillRect(0, 0, shot.width, shot.height);
  context.drawImage(shot, 0, 0);
  return context.canvas.convertToBlob({ type: 'image/jpeg', quality: 0.9 });
}

export class ContactSheet {
  readonly #tiles: OffscreenCanvas[] = [];

  /** Returns the shot's number. */
  add(shot: ImageBitmap, label: string): number {
    const tile = new OffscreenCanvas(TILE_WIDTH, TILE_HEIGHT);
    const number = this.#tiles.push(tile);
    // Off the GPU, so that a case that crashes it doesn't wipe the sheet.
    const context = tile.getContext('2d', { willReadFrequently: true })!;
    context.fillStyle = '#468';
    context.fillRect(0, 0, TILE_WIDTH, TILE_HEIGHT);
    context.imageSmoothingQuality = 'high';
    context.drawImage(shot, 0, 0, WIDTH, HEIGHT);
    context.imageSmoothingEnabled = false;
    const side = HEIGHT / 2;
    context.drawImage(
      shot,
      shot.width * 0.6,
      (shot.height - side) / 2,
      side,
      side,
      WIDTH + 2,
      0,
      HEIGHT,
      HEIGHT,
    );
    context.fillStyle = '#fff';
    context.font = '14px sans-serif';
    context.fillText(`${number}. ${label}`, 4, HEIGHT + 16);
    return number;
  }

  toBlob(): Promise<Blob> {
    const down = Math.max(1, Math.ceil(this.#tiles.length / ACROSS));
    const sheet = new OffscreenCanvas(TILE_WIDTH * ACROSS, TILE_HEIGHT * down);
    const context = sheet.getContext('2d', { willReadFrequently: true })!;
    for (const [index, tile] of this.#tiles.entries()) {
      context.drawImage(tile, (index % ACROSS) * TILE_WIDTH, Math.floor(index / ACROSS) * TILE_HEIGHT);
    }
    return sheet.convertToBlob();
  }
}
