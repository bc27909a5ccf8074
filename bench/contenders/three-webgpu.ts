import * as tsl from 'three/tsl';
import {
  InstancedBufferAttribute,
  LinearSRGBColorSpace,
  Mesh,
  NodeMaterial,
  Scene,
  WebGPURenderer,
  type Node,
} from 'three/webgpu';
import { cellColors, LIGHT, mount, WAVE, type Stage } from '../stage.js';
import type { Contender, ThreeSpec } from '../types.js';
import { createCamera, instancedCubes } from './three-cubes.js';

const { Fn, float, instanceIndex, vec2, vec3, vec4 } = tsl;
const TAU = 2 * Math.PI;
const [WAY_X, WAY_Y] = WAVE.way;

/** Turns a vector about the wave's crest, by the angle of this slope. */
function lean(vector: Node<'vec3'>, slope: Node<'float'>): Node<'vec3'> {
  const axis = vec3(WAY_Y, -WAY_X, 0);
  const cosine = slope.mul(slope).add(1).inverseSqrt();
  const along = axis.mul(axis.dot(vector).mul(cosine.oneMinus()));
  return vector.add(axis.cross(vector).mul(slope)).mul(cosine).add(along);
}

function gain(normal: Node<'vec3'>): Node<'float'> {
  return normal
    .dot(vec3(...LIGHT))
    .sub(LIGHT[2])
    .mul(0.5)
    .add(1);
}

/** three.js on WebGPU, with the wave in a compute pass. */
export async function threeWebGpu({ shape }: ThreeSpec, stage: Stage): Promise<Contender> {
  const { columns, rows, width, height } = stage;
  const device = await (await navigator.gpu?.requestAdapter())?.requestDevice();
  if (!device) throw new Error('This browser has no WebGPU.');
  const renderer = new WebGPURenderer({ antialias: true, alpha: true, device });
  // Saves the renderer a pass that converts colours.
  renderer.outputColorSpace = LinearSRGBColorSpace;
  renderer.setSize(width, height, false);
  mount(renderer.domElement, stage);
  await renderer.init();

  const phase = tsl.uniform(0);
  const poses = tsl.instancedArray(columns * rows, 'vec4');
  const wave = Fn(() => {
    const cell = vec2(float(instanceIndex.mod(columns)), float(instanceIndex.div(columns)));
    const home = cell.add(vec2(0.5 - columns / 2, 0.5 - rows / 2)).div(vec2(columns, -columns));
    const angle = home.dot(vec2(WAY_X, WAY_Y)).mul(WAVE.frequency).sub(phase).mul(TAU);
    const z = angle
      .sin()
      .mul(WAVE.amplitude)
      .sub(0.5 / columns);
    const slope = angle.cos().mul(WAVE.amplitude * WAVE.frequency * TAU);
    poses.element(instanceIndex).assign(vec4(home, z, slope));
  })().compute(columns * rows, [256]);

  const pose = poses.toAttribute();
  const stretch = vec3(WAY_X ** 2, WAY_Y ** 2, 0)
    .mul(pose.w.mul(pose.w).mul(1.3))
    .add(1)
    .sqrt();
  const place = pose.xyz.add(lean(tsl.positionGeometry.mul(stretch).div(columns), pose.w));
  const tint = tsl.attribute<'vec4'>('tint', 'vec4').rgb;
  const material = new NodeMaterial();
  material.vertexNode = tsl.cameraProjectionMatrix.mul(tsl.cameraViewMatrix.mul(vec4(place, 1)));
  if (shape === 'welded') {
    const seen = tsl.varying(place);
    material.fragmentNode = vec4(tint.mul(gain(seen.dFdx().cross(seen.dFdy()).normalize())), 1);
  } else {
    material.fragmentNode = vec4(tsl.varying(tint.mul(gain(lean(tsl.normalGeometry, pose.w)))), 1);
  }

  const geometry = instancedCubes(stage, shape === 'welded');
  geometry.setAttribute('tint', new InstancedBufferAttribute(await cellColors(stage), 4, true));
  const blocks = new Mesh(geometry, material);
  blocks.frustumCulled = false;
  const scene = new Scene().add(blocks);
  const camera = createCamera();
  return {
    frame(seconds) {
      phase.value = (seconds * WAVE.speed) % 1;
      renderer.compute(wave);
      renderer.render(scene, camera);
    },
    finish: () => device.queue.onSubmittedWorkDone(),
    shot: () => createImageBitmap(renderer.domElement),
  };
}
