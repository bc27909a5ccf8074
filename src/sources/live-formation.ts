// Gives the blocks of a live source their colours, frame by frame. Safari and Firefox read a 2D canvas back from the GPU
// in order to upload it, so the canvases here are as small as they can be, and a video that plays does without them.
import { contained, type Size } from '../util/geometry.js';
import { createContext, resizeCanvas } from '../util/canvas.js';
import type { TextureBackend, Texture } from '../core/texture.js';
import type { Detail, DetailLayout, Formation, LiveColors } from '../core/formation.js';
import { type Paint, paintPart } from './detail.js';
import { halvingPainter } from './halving.js';
import { withoutCrop, keyOf } from './key.js';
import type { FormOptions } from './source.js';

/** Where a picture goes in a texture. */
export interface Placing {
  /** It changes whenever `paint` would put the picture somewhere else. */
  key: string;
  /** Paints the picture on a canvas of the texture's size, cropped and with its round corners. */
  paint(context: CanvasRenderingContext2D, picture: Paint): void;
}

export interface LiveFrames {
  image: CanvasImageSource;
  size: Size;
  /** This increases with each new frame. */
  count: number;
  isScalable?: boolean;
  /** It is false while a video seeks, for example. The last frame then stays. */
  hasFrame(): boolean;
  /** Draws the frame into a texture without a 2D canvas, and returns whether it could. */
  draw?(target: Texture, backend: TextureBackend, placing: Placing): boolean;
}

export function formLive(frames: LiveFrames, options: FormOptions): Formation {
  const { columns, rows, aspect } = options;
  const part = contained(frames.size, options.crop);
  const ratio = Math.min(part.width / columns, part.height / rows);
  const cells = halvingPainter({ width: columns, height: rows }, ratio);
  const paintCells = (context: CanvasRenderingContext2D, picture: Paint, asked = options): void => {
    // The picture is placed on whole pixels of the large canvas, whichever canvas it is painted on.
    const { width, height } = cells.large;
    context.setTransform(context.canvas.width / width, 0, 0, context.canvas.height / height, 0, 0);
    paintPart(context, picture, asked, { x: 0, y: 0, width, height });
  };
  const read = (asked = options): HTMLCanvasElement => {
    if (frames.hasFrame()) cells.paint((context) => paintCells(context, pictureOf(frames), asked));
    return cells.canvas;
  };
  const readCells = (): Uint8ClampedArray => {
    const context = createContext(columns, rows, true);
    context.drawImage(read(withoutCrop(options)), 0, 0);
    return context.getImageData(0, 0, columns, rows).data;
  };
  const draw = drawerOf(frames);
  const live: LiveColors = {
    get version() {
      return frames.count;
    },
    read,
    // A picture with fewer pixels than cells is enlarged without smoothing, which only the canvas does.
    draw: (target, backend) => draw(target, backend, ratio > 1 && { key: '', paint: paintCells }),
  };
  const key = keyOf(options, readCells)?.map((byte) => byte / 255);
  const formation = { columns, rows, aspect, blocks: columns * rows, live, key };
  return options.look === 'photo' ? { ...formation, detail: liveDetail(frames, options) } : formation;
}

function liveDetail(frames: LiveFrames, options: FormOptions): Detail {
  const part = contained(frames.size, options.crop);
  const context = createContext(1, 1);
  const draw = drawerOf(frames);
  let size: Size | undefined;
  const placingFor = (layout: DetailLayout): Placing => ({
    key: JSON.stringify(layout),
    paint(on, picture) {
      on.setTransform(on.canvas.width / layout.width, 0, 0, on.canvas.height / layout.height, 0, 0);
      on.clearRect(0, 0, layout.width, layout.height);
      paintPart(on, picture, options, layout.picture, layout.box);
    },
  });
  return {
    isOpaque: false,
    width: part.width,
    get version() {
      return frames.count;
    },
    sizeFor(layout) {
      // A texture of another size would be empty until there is a frame to fill it with.
      if (size && !frames.hasFrame()) return size;
      // Round corners, margins and the edges of enlarged pixels need more resolution than the source itself has.
      const hasFineEdges = frames.isScalable || layout.isPixelated || withoutCrop(options);
      const scaled = (side: keyof Size): number => {
        const ownShare = hasFineEdges ? 1 : part[side] / layout.picture[side];
        return Math.max(Math.round(layout[side] * Math.min(layout.resolution, ownShare)), 1);
      };
      return (size = { width: scaled('width'), height: scaled('height') });
    },
    read(layout) {
      resizeCanvas(context.canvas, size!.width, size!.height);
      context.imageSmoothingEnabled = !layout.isPixelated;
      // This is the filter that browsers give an <img>.
      context.imageSmoothingQuality = 'medium';
      if (frames.hasFrame()) placingFor(layout).paint(context, pictureOf(frames));
      return context.canvas;
    },
    draw: (target, backend, layout) => draw(target, backend, !layout.isPixelated && placingFor(layout)),
  };
}

function pictureOf({ image }: LiveFrames): Paint {
  return (context, width, height) => context.drawImage(image, 0, 0, width, height);
}

/** The function that this returns says whether the texture is up to date. If it is not, it is filled from a canvas. */
function drawerOf(
  frames: LiveFrames,
): (target: Texture, backend: TextureBackend, placing: Placing | false) => boolean {
  const filled = new WeakSet<Texture>();
  return (target, backend, placing) => {
    if (!frames.hasFrame()) return filled.has(target);
    filled.add(target);
    return !!placing && !!frames.draw?.(target, backend, placing);
  };
}
