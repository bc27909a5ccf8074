// The bind group layouts of the passes, and a cache of bind groups.
import { TEXTURES } from 'virtual:shaders/layout';
import { isSameList } from '../../util/math.js';

/**
 * The cache keeps this many groups of each kind. That is enough for all the passes of a frame, with either of the two
 * motion textures.
 */
const KEPT_GROUPS = 12;

export type Resource = GPUBuffer | GPUTextureView | GPUSampler;
export type GroupName = 'frame' | 'resolveFrame' | 'fill' | 'raster' | 'largeSamples' | 'largeList';
type Entry = Omit<GPUBindGroupLayoutEntry, 'binding'>;

/** A shader stage may have only 16 textures, so each stage leaves out some that it never reads. */
function frameEntries(unreadInCompute: string[]): Entry[] {
  const { VERTEX, FRAGMENT, COMPUTE } = GPUShaderStage;
  const visibility = VERTEX | FRAGMENT | COMPUTE;
  const textures = TEXTURES.map(({ name, holdsWords }): Entry => ({
    texture: { sampleType: holdsWords ? 'uint' : 'float' },
    visibility:
      (/detail/i.test(name) ? 0 : VERTEX) |
      (/shape|heap/.test(name) ? 0 : FRAGMENT) |
      (unreadInCompute.includes(name) ? 0 : COMPUTE),
  }));
  return [{ buffer: {}, visibility }, ...textures, { sampler: {}, visibility }];
}

/** Each group's first binding, and its entries. */
function groups(): Record<GroupName, [number, ...Entry[]]> {
  const visibility = GPUShaderStage.COMPUTE;
  const storage: Entry = { buffer: { type: 'storage' }, visibility };
  return {
    frame: [0, ...frameEntries(['shape', 'tileMask'])],
    resolveFrame: [0, ...frameEntries(['shape', 'field', 'heap', 'effectData'])],
    fill: [0, { storageTexture: { format: 'rgba32uint' }, visibility }],
    raster: [1, storage, storage, storage, storage],
    largeSamples: [
      0,
      { texture: { multisampled: true, sampleType: 'unfilterable-float' }, visibility },
      { texture: { multisampled: true, sampleType: 'depth' }, visibility },
    ],
    largeList: [7, { buffer: { type: 'read-only-storage' }, visibility: GPUShaderStage.VERTEX }],
  };
}

interface Group {
  first: number;
  layout: GPUBindGroupLayout;
  latest: [Resource[], GPUBindGroup][];
}

export class Bindings {
  readonly #device: GPUDevice;
  readonly #groups: Record<string, Group> = {};

  constructor(device: GPUDevice) {
    this.#device = device;
    for (const [name, [first, ...entries]] of Object.entries(groups())) {
      const layout = device.createBindGroupLayout({
        entries: entries.map((entry, index) => ({ ...entry, binding: first + index })),
      });
      this.#groups[name] = { first, layout, latest: [] };
    }
  }

  layout(names: GroupName[]): GPUPipelineLayout {
    return this.#device.createPipelineLayout({
      bindGroupLayouts: names.map((name) => this.#groups[name].layout),
    });
  }

  /**
   * Returns a bind group for the resources. Recent ones are reused, because creating them would take a tenth of a fast
   * frame.
   */
  bind(name: GroupName, resources: Resource[]): GPUBindGroup {
    const { first, layout, latest } = this.#groups[name];
    for (const [had, made] of latest) if (isSameList(had, resources)) return made;
    const entries = resources.map((resource, index) => ({
      binding: first + index,
      resource: 'size' in resource ? { buffer: resource } : resource,
    }));
    const made = this.#device.createBindGroup({ layout, entries });
    if (latest.push([resources, made]) > KEPT_GROUPS) latest.shift();
    return made;
  }
}
