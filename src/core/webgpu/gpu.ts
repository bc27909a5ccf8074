import { TEXTURE_NAMES, UNIFORM_NAMES } from 'virtual:shaders/layout';
import { cubeIndices, type Job, TEXEL_BYTES, type Texture, type TextureFormat } from '../backend.js';
import { isSameList } from '../../util/math.js';
import {
  BUFFER_COPY_DST,
  BUFFER_INDEX,
  BUFFER_UNIFORM,
  TEXTURE_ATTACHMENT,
  TEXTURE_BINDING,
  TEXTURE_COPY_DST,
  TEXTURE_STORAGE,
} from './flags.js';
import { Pipelines } from './pipelines.js';

const FORMATS: Record<TextureFormat, GPUTextureFormat> = {
  color: 'rgba8unorm',
  word: 'r32uint',
  vector: 'rgba32uint',
};

export interface ViewedTexture extends Texture {
  view: GPUTextureView;
}

/** The device, and what all passes on it share. */
export class Gpu {
  readonly format = navigator.gpu.getPreferredCanvasFormat();
  readonly pipelines: Pipelines;
  readonly indices: GPUBuffer;
  readonly #uniforms: GPUBuffer;
  readonly #blankColors: ViewedTexture;
  readonly #blankWords: ViewedTexture;
  #written: number[] = [];
  #encoder?: GPUCommandEncoder;

  constructor(readonly device: GPUDevice) {
    const indices = cubeIndices();
    this.pipelines = new Pipelines(device, this.format);
    this.#uniforms = device.createBuffer({
      size: UNIFORM_NAMES.length * 4,
      usage: BUFFER_UNIFORM | BUFFER_COPY_DST,
    });
    this.indices = device.createBuffer({ size: indices.byteLength, usage: BUFFER_INDEX | BUFFER_COPY_DST });
    device.queue.writeBuffer(this.indices, 0, indices);
    this.#blankColors = this.createTexture('color', 1, 1);
    this.#blankWords = this.createTexture('word', 1, 1);
  }

  allocate<T>(create: () => T, onOutOfMemory?: () => void): T {
    this.device.pushErrorScope('out-of-memory');
    const resource = create();
    this.device.popErrorScope().then(
      (error) => error && onOutOfMemory?.(),
      // Some browsers reject on a lost device, which is reported elsewhere.
      () => {},
    );
    return resource;
  }

  createTexture(
    format: TextureFormat,
    width: number,
    height: number,
    onOutOfMemory?: () => void,
  ): ViewedTexture {
    const usage =
      TEXTURE_BINDING |
      TEXTURE_COPY_DST |
      { color: TEXTURE_ATTACHMENT, word: 0, vector: TEXTURE_STORAGE }[format];
    const { device } = this;
    const size = [width, height];
    const texture = this.allocate(
      () => device.createTexture({ size, format: FORMATS[format], usage }),
      onOutOfMemory,
    );
    return {
      width,
      height,
      view: texture.createView(),
      write: (data, top, columns, rows) =>
        this.flush().writeTexture(
          { texture, origin: [0, top] },
          data as Uint8Array<ArrayBuffer>,
          { bytesPerRow: columns * TEXEL_BYTES[format] },
          [columns, rows],
        ),
      copy: (source) =>
        this.flush().copyExternalImageToTexture({ source }, { texture, premultipliedAlpha: true }, size),
      destroy: () => {
        this.flush();
        texture.destroy();
      },
    };
  }

  /**
   * Begins some passes, and gives the job's uniforms and textures as their group 0. A submit costs more than a
   * small pass, so passes share one until something that they read changes.
   */
  record(job: Job): [GPUCommandEncoder, GPUBindGroup] {
    const views = TEXTURE_NAMES.map((name) => {
      const texture = job.textures[name] ?? (/colors/i.test(name) ? this.#blankColors : this.#blankWords);
      return (texture as ViewedTexture).view;
    });
    const uniforms = [...job.uniforms];
    if (!isSameList(uniforms, this.#written)) this.flush().writeBuffer(this.#uniforms, 0, job.uniforms);
    this.#written = uniforms;
    return [
      (this.#encoder ??= this.device.createCommandEncoder()),
      this.pipelines.bind('frame', [this.#uniforms, ...views]),
    ];
  }

  /** Submits what is recorded, and gives the queue for what must come after it. */
  flush(): GPUQueue {
    const { queue } = this.device;
    if (this.#encoder) queue.submit([this.#encoder.finish()]);
    this.#encoder = undefined;
    return queue;
  }

  compute(
    encoder: GPUCommandEncoder,
    name: string,
    features: number,
    groups: GPUBindGroup[],
    [x, y, z]: number[],
  ): void {
    const pass = encoder.beginComputePass();
    pass.setPipeline(this.pipelines.get(name, features));
    groups.forEach((group, index) => pass.setBindGroup(index, group));
    pass.dispatchWorkgroups(x, y, z);
    pass.end();
  }

  readonly finished = (): Promise<unknown> =>
    this.flush()
      .onSubmittedWorkDone()
      .catch(() => {});

  destroy(): void {
    for (const resource of [this.#blankColors, this.#blankWords, this.#uniforms, this.indices])
      resource.destroy();
    // Firefox stops drawing the whole page if a device goes while its frame is on the way to the screen.
    this.finished().then(() => this.device.destroy());
  }
}

/** A workgroup a tile, in rows of 256: one dimension can't number the largest grid's tiles. */
export function tileGroups({ tileCount }: Job): number[] {
  return [Math.min(tileCount, 256), Math.ceil(tileCount / 256)];
}
