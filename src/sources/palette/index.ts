// Limits the colours of a formation to a palette.
import type { Formation } from '../../core/formation.js';
import { createContext } from '../../util/canvas.js';
import { displayColorSpace } from '../../util/color-space.js';
import { timeSlices } from '../../util/slices.js';
import { cssColor, leaveOut } from '../key.js';
import { countBlocks, type FormOptions } from '../source.js';
import { applyPalette, framePainter } from './apply.js';
import { pickPalette } from './pick.js';

function colorsOf({ palette }: FormOptions, cells: () => Uint8Array): number[][] {
  return typeof palette === 'number'
    ? pickPalette(cells(), palette)
    : palette.map((color) => [...cssColor(color)].slice(0, 3));
}

export async function withPalette(
  formation: Formation,
  options: FormOptions,
  signal: AbortSignal,
): Promise<Formation> {
  if (formation.live) return withLivePalette(formation, options);
  const { columns, samples } = formation;
  const colors = formation.colors!;
  // A model is not dithered, because cells that are next to each other in its grid are not neighbours on its surface.
  const dither = options.dither && !samples ? 'diffuse' : 'none';
  await applyPalette(
    colors,
    columns,
    colorsOf(options, () => colors),
    dither,
    timeSlices(signal),
  );
  return { ...formation, blocks: await countBlocks(colors, timeSlices(signal)) };
}

/**
 * Applies the palette to a video or a canvas, which means reading each frame's pixels. An automatic palette is picked
 * once, from the first frame.
 */
function withLivePalette(formation: Formation, options: FormOptions): Formation {
  const { columns, rows, key } = formation;
  const live = formation.live!;
  const context = createContext(columns, rows, true);
  context.globalCompositeOperation = 'copy';
  const readCells = (): Uint8Array<ArrayBuffer> => {
    context.drawImage(live.read(), 0, 0);
    const cells = new Uint8Array(context.getImageData(0, 0, columns, rows).data.buffer);
    for (let at = 0; at < cells.length; at++) if (at % 4 < 3) cells[at] *= cells[at | 3] / 255;
    if (key)
      leaveOut(
        cells,
        key.map((share) => share * 255),
        true,
      );
    return cells;
  };
  const paint = framePainter(colorsOf(options, readCells), options.dither ? 'ordered' : 'none');
  return {
    ...formation,
    key: undefined,
    live: {
      get version() {
        return live.version;
      },
      read() {
        const cells = readCells();
        paint(cells, columns);
        const settings = { colorSpace: displayColorSpace() };
        context.putImageData(
          new ImageData(new Uint8ClampedArray(cells.buffer), columns, rows, settings),
          0,
          0,
        );
        return context.canvas;
      },
    },
  };
}
