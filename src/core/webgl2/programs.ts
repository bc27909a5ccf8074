import glsl from 'virtual:shaders/glsl';
import { TEXTURE_NAMES } from 'virtual:shaders/layout';
import { featuresOf } from '../backend.js';
import { warn } from '../../util/failure.js';

// Phones default to low precision for integers and samplers.
const PRECISION = ['float', 'int', 'sampler2D', 'usampler2D']
  .map((type) => `precision highp ${type};`)
  .join('');

interface Program {
  handle: WebGLProgram;
  isReady?: boolean;
  up?: WebGLUniformLocation | null;
  compiling?: Promise<void>;
}

/** WebGL2 has no callbacks: it tells that work is done only when asked, and only between tasks. */
export async function until(gl: WebGL2RenderingContext, isDone: () => boolean): Promise<void> {
  do await new Promise((resolve) => setTimeout(resolve));
  while (!gl.isContextLost() && !isDone());
}

/** A program for each pass and set of features, made when first needed. */
export class Programs {
  readonly #gl: WebGL2RenderingContext;
  readonly #onBroken: () => void;
  readonly #programs: Record<string, Program> = {};

  constructor(gl: WebGL2RenderingContext, onBroken: () => void) {
    this.#gl = gl;
    this.#onBroken = onBroken;
  }

  prepare(name: string, features: number): Promise<void> | undefined {
    const gl = this.#gl;
    if (gl.isContextLost()) return until(gl, () => true);
    const program = this.#start(name, features);
    if (program.isReady) return;
    const status = gl.getExtension('KHR_parallel_shader_compile')?.COMPLETION_STATUS_KHR;
    const isLinked = (): boolean => !status || gl.getProgramParameter(program.handle, status);
    return (program.compiling ??= until(gl, isLinked).then(() => this.use(name, features)));
  }

  /** With an `up` of -1, it draws upside down. */
  use(name: string, features: number, up = 1): void {
    const gl = this.#gl;
    if (gl.isContextLost()) return;
    const program = this.#start(name, features);
    gl.useProgram(program.handle);
    if (!program.isReady) this.#setUp(program);
    gl.uniform1f(program.up ?? null, up);
  }

  destroy(): void {
    for (const { handle } of Object.values(this.#programs)) this.#gl.deleteProgram(handle);
  }

  #setUp(program: Program): void {
    const gl = this.#gl;
    const { handle } = program;
    program.isReady = true;
    if (!gl.getProgramParameter(handle, gl.LINK_STATUS) && !gl.isContextLost()) {
      warn(`WebGL2: ${gl.getProgramInfoLog(handle)}`);
      return this.#onBroken();
    }
    TEXTURE_NAMES.forEach((_, unit) => gl.uniform1i(gl.getUniformLocation(handle, `_${unit + 1}`), unit));
    program.up = gl.getUniformLocation(handle, '_up');
  }

  #start(name: string, wanted: number): Program {
    const features = featuresOf(name, wanted);
    return (this.#programs[name + features] ??= { handle: this.#link(name, features) });
  }

  #link(name: string, features: number): WebGLProgram {
    const gl = this.#gl;
    const program = gl.createProgram();
    for (const stage of ['Vertex', 'Fragment']) {
      const shader = gl.createShader(stage === 'Vertex' ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER);
      if (!shader) break;
      const body = glsl.code + glsl.stages[name + stage];
      gl.shaderSource(
        shader,
        `#version 300 es\n${PRECISION}uniform float _up;const uint FEATURES=${features}u;${body}`,
      );
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      gl.deleteShader(shader);
    }
    gl.linkProgram(program);
    return program;
  }
}
