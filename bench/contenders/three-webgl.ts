import {
  BoxGeometry,
  BufferAttribute,
  BufferGeometry,
  InstancedBufferAttribute,
  InstancedMesh,
  Matrix4,
  Mesh,
  type Object3D,
  Points,
  Scene,
  ShaderMaterial,
  WebGLRenderer,
} from 'three';
import { cellColors, LIGHT, mount, WAVE, type Stage } from '../stage.js';
import { finishWebGl } from '../timing.js';
import type { Contender, ThreeSpec } from '../types.js';
import { createCamera, instancedCubes } from './three-cubes.js';
import fragmentShader from './three-webgl.frag?raw';
import vertexShader from './three-webgl.vert?raw';

function createBlocks(
  shape: ThreeSpec['shape'],
  stage: Stage,
  colors: Uint8Array,
  material: ShaderMaterial,
): Object3D {
  if (shape === 'point') {
    const points = new BufferGeometry().setAttribute('tint', new BufferAttribute(colors, 4, true));
    points.setDrawRange(0, stage.columns * stage.rows);
    return new Points(points, material);
  }
  const tint = new InstancedBufferAttribute(colors, 4, true);
  if (shape !== 'mesh')
    return new Mesh(instancedCubes(stage, shape === 'welded').setAttribute('tint', tint), material);
  const { columns, rows } = stage;
  const mesh = new InstancedMesh(new BoxGeometry().setAttribute('tint', tint), material, columns * rows);
  const matrix = new Matrix4();
  for (let cell = 0; cell < mesh.count; cell++) {
    const [x, y] = [(cell % columns) + 0.5 - columns / 2, rows / 2 - Math.floor(cell / columns) - 0.5];
    mesh.setMatrixAt(cell, matrix.makeTranslation(x / columns, y / columns, 0));
  }
  return mesh;
}

/** three.js on WebGL2, with the wave in the vertex shader. */
export async function threeWebGl({ shape }: ThreeSpec, stage: Stage): Promise<Contender> {
  const { columns, rows, width, height } = stage;
  const renderer = new WebGLRenderer({ antialias: true, alpha: true });
  renderer.setSize(width, height, false);
  mount(renderer.domElement, stage);

  const phase = { value: 0 };
  const defines = {
    [shape.toUpperCase()]: 1,
    COLUMNS: columns,
    ROWS: rows,
    CELL: `float(${1 / columns})`,
    // Large enough to stay closed where the wave spreads the points.
    POINT_SIZE: `float(${(width / columns) * 1.2})`,
    AMPLITUDE: `float(${WAVE.amplitude})`,
    FREQUENCY: `float(${WAVE.frequency})`,
    WAY: `vec2(${WAVE.way})`,
    LIGHT: `vec3(${LIGHT})`,
  };
  const material = new ShaderMaterial({ vertexShader, fragmentShader, defines, uniforms: { phase } });
  const blocks = createBlocks(shape, stage, await cellColors(stage), material);
  blocks.frustumCulled = false;

  const scene = new Scene().add(blocks);
  const camera = createCamera();
  const gl = renderer.getContext() as WebGL2RenderingContext;
  return {
    frame(seconds) {
      phase.value = (seconds * WAVE.speed) % 1;
      renderer.render(scene, camera);
      gl.flush();
    },
    finish: () => finishWebGl(gl),
    shot: () => createImageBitmap(renderer.domElement),
  };
}
