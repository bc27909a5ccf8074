// three.js with the element's full look: textured cubes with a bevel and a gloss, soft shadows on blocks and
// page, and 4× multisampling. Its own shaders stand in for three.js's materials, which do much more.
import {
  Box2,
  Camera,
  CanvasTexture,
  DepthTexture,
  LessEqualCompare,
  LinearFilter,
  RedFormat,
  Scene,
  Vector2,
  WebGLRenderer,
  WebGLRenderTarget,
} from 'three';
import { PAGE_LEAD_IN_SECONDS } from '../../page-motion.js';
import { FRAME_SECONDS, mount, WAVE, type Stage } from '../../stage.js';
import { finishWebGl } from '../../timing.js';
import type { Contender, LookSpec } from '../../types.js';
import cubeFragments from './cube.frag?raw';
import cubeVertices from './cube.vert?raw';
import { INDICES_A_CUBE, rowsOfCubes, screenTriangle } from './geometry.js';
import groundFragments from './ground.frag?raw';
import { Magnet } from './magnet.js';
import { Passes } from './passes.js';
import screenVertices from './screen.vert?raw';
import { setupOnPage, setupOnStage } from './setup.js';
import shadow from './shadow.glsl?raw';

/** Soft shadows need few texels. */
const CSS_PIXELS_A_SHADOW_TEXEL = 3;
/** How far a shadow falls from the homes of the blocks that cast it. */
const SHADOW_REACH = 0.08;

function createShadowTarget(width: number, height: number): WebGLRenderTarget {
  const [across, down] = [width, height].map((side) =>
    Math.ceil(side / devicePixelRatio / CSS_PIXELS_A_SHADOW_TEXEL),
  );
  const depthTexture = new DepthTexture(across, down);
  depthTexture.compareFunction = LessEqualCompare;
  depthTexture.minFilter = depthTexture.magFilter = LinearFilter;
  return new WebGLRenderTarget(across, down, { format: RedFormat, depthTexture });
}

export async function threeLook(spec: LookSpec, stage: Stage): Promise<Contender> {
  const setup = await (spec.layout ? setupOnPage(spec.layout) : setupOnStage(stage));
  const { columns, rows } = setup;
  const margin = Math.round(setup.bleed * setup.width);
  const [width, height] = [setup.width + 2 * margin, setup.height + 2 * margin];
  const renderer = new WebGLRenderer({ antialias: true, alpha: true });
  renderer.setSize(width, height, false);
  renderer.sortObjects = false;
  mount(renderer.domElement, { width, height });

  const passes = new Passes(spec, setup);
  const { uniforms } = passes;
  const shadowTarget = createShadowTarget(width, height);
  uniforms.shadowMap.value = shadowTarget.depthTexture;
  uniforms.picture.value = Object.assign(new CanvasTexture(setup.picture), {
    generateMipmaps: false,
    minFilter: LinearFilter,
  });

  const cubes = rowsOfCubes(columns, rows);
  const casters = passes.mesh(cubes, cubeVertices);
  // The ground comes last, so that it is shaded only where it shows.
  const scene = new Scene().add(
    passes.mesh(cubes, cubeVertices, shadow + cubeFragments),
    passes.mesh(screenTriangle(), screenVertices, shadow + groundFragments),
  );
  const camera = new Camera();

  const size = new Vector2(1, setup.height / setup.width);
  const picture = new Box2().setFromCenterAndSize(new Vector2(), size);
  function selectCubes(area: Box2): void {
    const grid = new Vector2(columns, rows);
    const [first, end] = [area.min, area.max].map((corner) =>
      picture.getParameter(corner, new Vector2()).clampScalar(0, 1).multiply(grid),
    );
    const count = end.ceil().sub(first.floor());
    cubes.setDrawRange(first.x * INDICES_A_CUBE, count.x * INDICES_A_CUBE);
    cubes.instanceCount = count.y;
    uniforms.firstRow.value = first.y;
  }

  const magnet = spec.effect === 'magnet' ? new Magnet(renderer, passes, setup) : undefined;
  for (let seconds = -PAGE_LEAD_IN_SECONDS; seconds < 0; seconds += 2 * FRAME_SECONDS)
    magnet?.stepTo(seconds);

  const gl = renderer.getContext() as WebGL2RenderingContext;
  return {
    frame(seconds) {
      magnet?.stepTo(seconds);
      uniforms.phase.value = (seconds * WAVE.speed) % 1;
      const moving = magnet?.reached ?? picture;
      const { min, max } = moving.clone().expandByScalar(SHADOW_REACH);
      uniforms.shaded.value.set(min.x, min.y, max.x, max.y);

      selectCubes(moving);
      renderer.setRenderTarget(shadowTarget);
      renderer.render(casters, camera);
      if (!spec.flatAtHome) selectCubes(picture);
      renderer.setRenderTarget(null);
      renderer.render(scene, camera);
      gl.flush();
    },
    finish: () => finishWebGl(gl),
    shot: () => createImageBitmap(renderer.domElement, margin, margin, setup.width, setup.height),
    inspect: () => ({ blocks: columns * rows }),
  };
}
