export type Backend = 'webgpu' | 'webgl2';

export interface OursSpec {
  kind: 'ours';
  backend: Backend;
  effect: string;
  attributes?: Record<string, string>;
  /** Turns the fast paths off, so that every block is drawn as triangles. */
  triangles?: boolean;
  /** Loads the build in which each block computes the flow's noise for itself. */
  noisePerBlock?: boolean;
}

export interface ThreeSpec {
  kind: 'three-webgl' | 'three-webgpu';
  /**
   * `mesh` is an `InstancedMesh` of boxes, which have 24 vertices with normals. `box` does without its
   * matrices; a `welded` cube also has only 8 vertices, and is shaded from derivatives.
   */
  shape: 'mesh' | 'box' | 'welded' | 'point';
}

export interface GatherSpec {
  kind: 'gather';
  /** With 0, the main thread computes. */
  workers: number;
  /** Without one, the offsets are computed and not drawn. */
  backend?: Backend;
}

export interface LoadSpec {
  kind: 'load';
  backend: Backend;
  /** A model of this many triangles; else a picture `pictureWidth` across. */
  triangles?: number;
  pictureWidth?: number;
}

export type Spec =
  | OursSpec
  | ThreeSpec
  | GatherSpec
  | LoadSpec
  | { kind: 'pixi' }
  | { kind: 'tsparticles' }
  | { kind: 'empty' };

export interface Figures {
  blocks: number;
  /** For a frame, or for a load. */
  ms: number;
  /** The runs that `ms` is the median of. */
  runsMs: number[];
  framesPerRun?: number;
  scriptMs?: number;
  gpuBytes?: number;
  longestTaskMs?: number;
  warnings?: string[];
}

/** Something that draws frames. */
export interface Contender {
  /** Queues the frame for this time. Only one that must wait for its workers returns a promise. */
  frame(seconds: number): void | Promise<void>;
  /** Resolves when all that was queued is drawn. */
  finish(): Promise<unknown>;
  /** Called in the task that queued the frame. */
  shot?(): Promise<ImageBitmap>;
  /** Called after timing. Throws if the frames were not what the case claims. */
  inspect?(): Partial<Figures>;
}

export interface CaseOptions {
  width: number;
  runMs: number;
  onShot?: (shot: ImageBitmap) => void;
}

export type RunCase = (spec: Spec, blocks: number, options: CaseOptions) => Promise<Figures>;
