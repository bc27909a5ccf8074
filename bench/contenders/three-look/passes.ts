import {
  DoubleSide,
  Mesh,
  NoBlending,
  ShaderMaterial,
  Vector2,
  Vector4,
  type BufferGeometry,
  type Texture,
} from 'three';
import { EYE_DISTANCE, WAVE } from '../../stage.js';
import type { LookSpec } from '../../types.js';
import common from './common.glsl?raw';
import { CORNERS_A_CUBE } from './geometry.js';
import type { Setup } from './setup.js';

/** The constants and uniforms that all the shaders share. */
export class Passes {
  readonly uniforms = {
    picture: { value: null as Texture | null },
    shadowMap: { value: null as Texture | null },
    offsets: { value: null as Texture | null },
    pointer: { value: new Vector2() },
    shaded: { value: new Vector4() },
    seconds: { value: 0 },
    phase: { value: 0 },
    firstRow: { value: 0 },
  };
  readonly #defines: Record<string, unknown>;

  constructor({ effect, flatAtHome = false }: LookSpec, setup: Setup) {
    const { columns, rows, bleed } = setup;
    const height = setup.height / setup.width;
    const lowest = effect === 'wave' ? setup.waveAmplitude : 0;
    this.#defines = {
      MAGNET: effect === 'magnet',
      FLAT_AT_HOME: flatAtHome,
      COLUMNS: columns,
      ROWS: rows,
      CORNERS: CORNERS_A_CUBE,
      CELL: `vec2(${1 / columns}, ${height / rows})`,
      PICTURE: `vec2(0.5, ${height / 2})`,
      VIEW: `vec2(${0.5 + bleed}, ${height / 2 + bleed})`,
      EYE: `float(${EYE_DISTANCE})`,
      PAGE_Z: `float(${-lowest - 1 / columns})`,
      RADIUS: `float(${setup.magnetRadius})`,
      RETURN_RATE: `float(${5 / setup.magnetReturn})`,
      AMPLITUDE: `float(${setup.waveAmplitude})`,
      FREQUENCY: `float(${WAVE.frequency})`,
      WAY: `vec2(${WAVE.way})`,
    };
  }

  /** Without a fragment shader, it only casts a shadow. */
  mesh(geometry: BufferGeometry, vertexShader: string, fragmentShader?: string): Mesh {
    const material = new ShaderMaterial({
      vertexShader: common + vertexShader,
      fragmentShader: fragmentShader ? common + fragmentShader : 'void main() { gl_FragColor = vec4(0.0); }',
      defines: { ...this.#defines, CASTING: !fragmentShader },
      uniforms: this.uniforms,
      colorWrite: !!fragmentShader,
      blending: NoBlending,
      side: DoubleSide,
    });
    return Object.assign(new Mesh(geometry, material), { frustumCulled: false });
  }
}
