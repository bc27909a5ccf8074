import {
  Box2,
  Camera,
  HalfFloatType,
  NearestFilter,
  Vector2,
  WebGLRenderTarget,
  type WebGLRenderer,
} from 'three';
import { pagePointerAt } from '../../page-motion.js';
import { screenTriangle } from './geometry.js';
import magnetShader from './magnet.frag?raw';
import type { Passes } from './passes.js';
import screenShader from './screen.vert?raw';
import type { Setup } from './setup.js';

/** Blocks are home this many times `magnet-return` after the pointer has left. */
const TRAIL_RETURNS = 1.3;

/** Steps each block's offset on the GPU, and knows where blocks may be loose. */
export class Magnet {
  readonly #camera = new Camera();
  readonly #targets: WebGLRenderTarget[];
  readonly #mesh;
  #trail: { at: Vector2; seconds: number }[] = [];

  constructor(
    readonly renderer: WebGLRenderer,
    readonly passes: Passes,
    readonly setup: Setup,
  ) {
    const filters = { minFilter: NearestFilter, magFilter: NearestFilter };
    const options = { type: HalfFloatType, depthBuffer: false, ...filters };
    this.#targets = [0, 1].map(() => new WebGLRenderTarget(setup.columns, setup.rows, options));
    this.#mesh = passes.mesh(screenTriangle(), screenShader, magnetShader);
  }

  /** The homes that the pointer has lately reached. */
  get reached(): Box2 {
    return new Box2().setFromPoints(this.#trail.map(({ at }) => at)).expandByScalar(this.setup.magnetRadius);
  }

  stepTo(seconds: number): void {
    const { width, height, magnetReturn } = this.setup;
    const { uniforms } = this.passes;
    const { x, y } = pagePointerAt(seconds);
    const at = new Vector2(x - 0.5, ((0.5 - y) * height) / width);
    uniforms.seconds.value = seconds - (this.#trail.at(-1)?.seconds ?? seconds);
    uniforms.pointer.value = at;
    this.#trail = this.#trail.filter((point) => point.seconds > seconds - magnetReturn * TRAIL_RETURNS);
    this.#trail.push({ at, seconds });

    const [next] = this.#targets.reverse();
    this.renderer.setRenderTarget(next);
    this.renderer.render(this.#mesh, this.#camera);
    uniforms.offsets.value = next.texture;
  }
}
