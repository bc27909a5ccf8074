// What each kind of pass binds.
import { TEXTURES } from 'virtual:shaders/layout';
import { isSameList } from '../../util/math.js';

/** The passes of a frame, on each of the two states, with room to spare. */
const KEPT_GROUPS = 12;

export type Resource = GPUBuffer | GPUTextureView | GPUSampler;
export type GroupName = 'frame' | 'resolveFrame' | 'fill' | 'raster' | 'largeSamples' | 'largeList';
type Entry = Omit<GPUBindGroupLayoutEntry, 'binding'>;

/** A stage may see only 16 textures, so each is denied some that it never reads. */
function frameEntries(unreadInCompute: string[]): Entry[] {
  const { VERTEX, FRAGMENT, COMPUTE } = GPUShaderStage;
  const visibility = VERTEX | FRAGMENT | COMPUTE;
  const textures = TEXTURES.map(({ name, holdsWords }): Entry => ({
    texture: { sampleType: holdsWords ? 'uint' : 'float' },
    visibility:
      (name === 'detail' ? 0 : VERTEX) |
      (name === 'shape' ? 0 : FRAGMENT) |
      (unreadInCompute.includes(name) ? 0 : COMPUTE),
  }));
  return [{ buffer: {}, visibility }, ...textures, { sampler: {}, visibility }];
}

/** Each group's first binding, and its entries. */
function groups(): Record<GroupName, [number, ...Entry[]]> {
  const visibility = GPUShaderStage.COMPUTE;
  const storage: Entry = { buffer: { type: 'storage' }, visibility };
  return {
    frame: [0, ...frameEntries(['shape'])],
    resolveFrame: [0, ...frameEntries(['shape', 'field', 'heap'])],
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

  /** Making groups afresh would be a tenth of a fast frame, so the latest of each kind are kept. */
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
