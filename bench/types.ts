export type Backend = 'webgpu' | 'webgl2';

/** What every case of the element states. */
export interface ElementSpec {
  backend: Backend;
  /** The URL of another build, to load in place of this one. */
  script?: string;
}

/** The elements of a page, in CSS pixels. */
export interface Layout {
  width: number;
  height: number;
  pixelRatio: number;
  elements?: number;
  attributes?: Record<string, string>;
}

export interface PageSpec extends ElementSpec {
  kind: 'page';
  layout: Layout;
  effect: 'magnet' | 'wave';
}

export interface ColdSpec extends ElementSpec {
  kind: 'cold';
  layout: Layout;
  source: 'photo' | '12mp' | '200mp' | 'draco' | 'parts';
}

export interface LookSpec {
  kind: 'three-look';
  /** Without one, it draws the stage. */
  layout?: Layout;
  effect: 'magnet' | 'wave';
  /** The blocks at home are one flat picture, and only the others are cubes. */
  flatAtHome?: boolean;
}

export interface OursSpec extends ElementSpec {
  kind: 'ours';
  effect: string;
  attributes?: Record<string, string>;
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
  script?: ElementSpec['script'];
}

export interface LoadSpec extends ElementSpec {
  kind: 'load';
  /** A model of this many triangles; else a picture `pictureWidth` across. */
  triangles?: number;
  pictureWidth?: number;
}

export interface TransitionSpec extends ElementSpec {
  kind: 'transition';
  /** How many windows long the page that changes is. With 0, a thumbnail flies to a large image instead. */
  windows: number;
}

export interface ToppleSpec {
  kind: 'topple';
  /** Without one, Rapier runs. */
  backend?: Backend;
  /** Each frame is drawn too. */
  isDrawn?: boolean;
  script?: ElementSpec['script'];
}

export type Spec =
  | ToppleSpec
  | TransitionSpec
  | PageSpec
  | ColdSpec
  | LookSpec
  | OursSpec
  | ThreeSpec
  | GatherSpec
  | LoadSpec
  | { kind: 'pixi' }
  | { kind: 'tsparticles' }
  | { kind: 'empty' };

export interface Figures {
  blocks?: number;
  /** For a frame, or for a load. */
  ms: number;
  /** The runs that `ms` is the median of. */
  runsMs: number[];
  framesPerRun?: number;
  scriptMs?: number;
  gpuBytes?: number;
  longestWaitMs?: number;
  longTasks?: number;
  /** From the first pointer to its finished frame. */
  firstTouchMs?: number;
  /** The mean time between the frames that the browser shows in a transition, and when the page is idle. */
  frameMs?: number;
  displayMs?: number;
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
