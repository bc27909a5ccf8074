import { loadBasic } from '@tsparticles/basic';
import { tsParticles } from '@tsparticles/engine';
import { cellColors, FRAME_SECONDS, mount, placeOnCanvas, type Stage } from '../stage.js';
import type { Contender } from '../types.js';

/** Flat discs on a 2D canvas, moved by script. */
export async function tsparticles(stage: Stage): Promise<Contender> {
  const { columns, rows, width } = stage;
  await loadBasic(tsParticles);
  const element = mount(document.createElement('div'), stage);
  // The library sizes its canvas in CSS pixels.
  Object.assign(element.style, { width: `${width}px`, height: `${stage.height}px` });
  const container = (await tsParticles.load({
    element,
    options: {
      autoPlay: false,
      detectRetina: false,
      fullScreen: false,
      hdr: false,
      particles: { number: { value: 0 }, size: { value: (width / columns) * 0.6 } },
    },
  }))!;

  const colors = await cellColors(stage);
  const particles = Array.from({ length: columns * rows }, (_, cell) => {
    const [r, g, b] = colors.subarray(cell * 4, cell * 4 + 3);
    const paint = { fill: { enable: true, color: { value: { r, g, b } } } };
    return container.particles.addParticle({ x: 0, y: 0 }, { paint })!;
  });

  const canvas = container.canvas.renderCanvas!;
  return {
    frame(seconds) {
      particles.forEach(({ position }, cell) => placeOnCanvas(position, cell, stage, seconds));
      container.canvas.render.drawParticles({ value: FRAME_SECONDS * 1000, factor: 1 });
      // A 2D canvas skips the drawing that a later frame clears, unless each frame is looked at.
      void createImageBitmap(canvas, 0, 0, 1, 1).then((bitmap) => bitmap.close());
    },
    async finish() {
      // Reading the library's own canvas would move it off the GPU.
      const probe = new OffscreenCanvas(1, 1).getContext('2d')!;
      probe.drawImage(canvas, 0, 0);
      probe.getImageData(0, 0, 1, 1);
    },
    shot: () => createImageBitmap(canvas),
  };
}
