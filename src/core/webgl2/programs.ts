import shaders from 'virtual:shaders/glsl';
import library from 'virtual:shaders/glsl-library';
import { TEXTURES } from 'virtual:shaders/layout';
import { warn } from '../../util/failure.js';
import { nextTask } from '../../util/slices.js';
import { keyOf, link, type LinkedEffect, ownCode, type Program } from '../link.js';
import { type DrawPass, type FillPass, PASSES, programOf } from '../passes.js';

// Phones default to low precision for integers and samplers.
const DECLARATIONS = shaders.declarations.split('\n');
const PRECISION = ['float', 'int', 'sampler2D', 'usampler2D']
  .map((type) => `precision highp ${type};`)
  .join('');

interface Compiled {
  handle: WebGLProgram;
  effects: LinkedEffect[];
  /** The textures that it reads, in the order of their texture units. This is unset until the program is linked. */
  textures?: typeof TEXTURES;
  isLinked?: boolean;
  compiling?: Promise<unknown>;
}

/** Polls until `isDone` is true. WebGL2 has no callbacks, and it updates the status of its work only between tasks. */
async function until(gl: WebGL2RenderingContext, isDone: () => boolean): Promise<void> {
  do await new Promise((resolve) => setTimeout(resolve));
  while (!gl.isContextLost() && !isDone());
}

/** Resolves once the GPU has done all that was asked of it so far. */
export async function finished(gl: WebGL2RenderingContext): Promise<void> {
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0)!;
  gl.flush();
  await until(gl, () => gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.SIGNALED);
  gl.deleteSync(fence);
}

function withLibrary(features: number, code: string): string {
  return `#version 300 es\n${PRECISION}const uint FEATURES=${features}u;${library.code}\n${code}`;
}

/** Compiles and caches a WebGL program for each combination of pass, features and effects. */
export class Programs {
  readonly #gl: WebGL2RenderingContext;
  readonly #onRefused: () => void;
  readonly #compiled: Record<string, Compiled> = {};

  constructor(gl: WebGL2RenderingContext, onRefused: () => void) {
    this.#gl = gl;
    this.#onRefused = onRefused;
  }

  prepare(pass: FillPass | DrawPass, program: Program): Promise<unknown> | undefined {
    const gl = this.#gl;
    if (gl.isContextLost()) return until(gl, () => true);
    const compiled = this.#start(pass, program);
    if (compiled.textures) return;
    return (compiled.compiling ??= this.#whenLinked(compiled)
      .then(() => this.use(pass, program))
      .then(nextTask));
  }

  /** Makes the program current, and returns the textures to bind, in the order of their texture units. */
  use(pass: FillPass | DrawPass, program: Program): typeof TEXTURES {
    const gl = this.#gl;
    if (gl.isContextLost()) return [];
    const compiled = this.#start(pass, program);
    compiled.textures ??= this.#setUp(compiled);
    if (!compiled.isLinked) return [];
    gl.useProgram(compiled.handle);
    return compiled.textures;
  }

  destroy(): void {
    for (const { handle } of Object.values(this.#compiled)) this.#gl.deleteProgram(handle);
  }

  /** Querying a program blocks until all queued GPU work is done, also on programs that were started after it. */
  async #whenLinked({ handle }: Compiled): Promise<void> {
    const gl = this.#gl;
    const status = gl.getExtension('KHR_parallel_shader_compile')?.COMPLETION_STATUS_KHR;
    const countStarted = (): number => Object.keys(this.#compiled).length;
    for (let awaited = 0; awaited < countStarted();) {
      awaited = countStarted();
      await finished(gl);
      await until(gl, () => !status || gl.getProgramParameter(handle, status));
    }
  }

  /**
   * Checks that the program has linked, and assigns its texture units. WebGL2 guarantees only 16 for each shader, so
   * only the textures that the program reads get one.
   */
  #setUp(compiled: Compiled): typeof TEXTURES {
    const gl = this.#gl;
    const { handle, effects } = compiled;
    if (!gl.getProgramParameter(handle, gl.LINK_STATUS)) {
      if (
        gl.isContextLost() ||
        effects.filter((effect) => !effect.isOurs && this.#turnOffIfBad(effect)).length
      )
        return [];
      warn(`WebGL2: ${gl.getProgramInfoLog(handle)}`);
      this.#onRefused();
      return [];
    }
    gl.useProgram(handle);
    compiled.isLinked = true;
    const read = TEXTURES.filter(({ name }) => gl.getUniformLocation(handle, `_${name}`));
    read.forEach(({ name }, unit) => gl.uniform1i(gl.getUniformLocation(handle, `_${name}`), unit));
    return read;
  }

  /** Compiles one effect with nothing but the library, to see whether the fault is its own. */
  #turnOffIfBad(effect: LinkedEffect): boolean {
    const gl = this.#gl;
    const code = `#line 1\n${ownCode('glsl', effect).join('\n')}\nvoid main(){}`;
    const shader = this.#compile(gl.VERTEX_SHADER, withLibrary(0, code));
    const log = shader && !gl.getShaderParameter(shader, gl.COMPILE_STATUS) && gl.getShaderInfoLog(shader);
    gl.deleteShader(shader);
    const [, line, cause] = /\d+:(\d+):? *(.*)/.exec(log || '') ?? ['', '?', log];
    if (log) effect.turnOff(`line ${line} of its GLSL`, `${cause}`);
    return !!log;
  }

  #start(pass: FillPass | DrawPass, wanted: Program): Compiled {
    const program = programOf(pass, wanted);
    return (this.#compiled[`${pass} ${keyOf(program)}`] ??= {
      handle: this.#link(PASSES[pass].shader, program),
      effects: program.effects,
    });
  }

  #link(name: string, { features, effects }: Program): WebGLProgram {
    const gl = this.#gl;
    const handle = gl.createProgram();
    const linked = link('glsl', effects);
    for (const [stage, type] of Object.entries({ Vertex: gl.VERTEX_SHADER, Fragment: gl.FRAGMENT_SHADER })) {
      const own = DECLARATIONS.filter((_, at) => shaders.stages[name + stage][at] === '1').join('');
      const shader = this.#compile(type, withLibrary(features, linked + own));
      if (!shader) break;
      gl.attachShader(handle, shader);
      gl.deleteShader(shader);
    }
    gl.linkProgram(handle);
    return handle;
  }

  /** Returns `null` if the context is lost. */
  #compile(type: number, source: string): WebGLShader | null {
    const gl = this.#gl;
    const shader = gl.createShader(type);
    if (!shader) return null;
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    return shader;
  }
}
