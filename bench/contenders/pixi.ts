import { Particle, ParticleContainer, Texture, WebGLRenderer } from 'pixi.js';
import { cellColors, mount, placeOnCanvas, type Stage } from '../stage.js';
import { finishWebGl } from '../timing.js';
import type { Contender } from '../types.js';

/** Flat squares, moved by script, with only their positions uploaded each frame. */
export async function pixi(stage: Stage): Promise<Contender> {
  const { columns, rows, width, height } = stage;
  const renderer = new WebGLRenderer();
  await renderer.init({ width, height, antialias: true, backgroundAlpha: 0 });
  mount(renderer.canvas, stage);

  const colors = new Uint32Array((await cellColors(stage)).buffer);
  const texture = Texture.WHITE;
  const scale = ((width / columns) * 1.2) / texture.width;
  const particles = Array.from({ length: columns * rows }, (_, cell) => {
    const particle = new Particle(texture);
    particle.scaleX = particle.scaleY = scale;
    particle.anchorX = particle.anchorY = 0.5;
    particle.color = colors[cell];
    return particle;
  });
  const container = new ParticleContainer({ texture, particles, dynamicProperties: { position: true } });
  container.update();

  return {
    frame(seconds) {
      for (let cell = 0; cell < particles.length; cell++)
        placeOnCanvas(particles[cell], cell, stage, seconds);
      renderer.render(container);
      renderer.gl.flush();
    },
    finish: () => finishWebGl(renderer.gl),
    shot: () => createImageBitmap(renderer.canvas),
  };
}
