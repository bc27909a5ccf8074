import { expect } from '@open-wc/testing';
import { boxMesh, Glb, plain } from '../support/glb.js';
import { expectColor, expectNear, sample } from './helpers.js';

/** Twice as wide as high, anticlockwise from the bottom left. */
const CORNERS = [
  [0, 0, 0],
  [2, 0, 0],
  [2, 1, 0],
  [0, 1, 0],
];
const cornersAt = (...order) => order.flatMap((corner) => CORNERS[corner]);
const oblong = (extra) =>
  new Glb().mesh({ positions: CORNERS.flat(), indices: [0, 1, 2, 0, 2, 3], ...extra });
const attributesOf = (file) => file.json.meshes[0].primitives[0].attributes;
const requiring = (...names) => ({ extensionsUsed: names, extensionsRequired: names });
const QUARTER_TURN = [0, 0, Math.SQRT1_2, Math.SQRT1_2];

async function expectOblong(file, size = [0.5, 0.25]) {
  const { blocks, radius, halfHeight } = await sample(file);
  expectNear([radius, halfHeight], size);
  const quarters = [0, 0, 0, 0];
  for (const { x, y, z, normal } of blocks) {
    expectNear([z, ...normal], [0, 0, 0, 1]);
    quarters[(x > 0) + 2 * (y > 0)]++;
  }
  expectNear(quarters, [500, 500, 500, 500], 10);
}

describe('the layout of a model', () => {
  it('is indexed', () => expectOblong(oblong()));
  it('is not indexed', () => expectOblong(new Glb().mesh({ positions: cornersAt(0, 1, 2, 0, 2, 3) })));
  it('is a strip', () => expectOblong(oblong({ mode: 5, indices: [3, 0, 2, 1] })));
  it('is a fan', () => expectOblong(oblong({ mode: 6, indices: undefined })));
  it('has no scene', () => expectOblong(oblong().with({ scenes: undefined })));
  it('requires a finish', () => expectOblong(oblong().with(requiring('KHR_materials_sheen'))));

  it('has stray vertices and triangles that show nothing', () => {
    const positions = [...CORNERS.flat(), 90, 90, 90, NaN, 0, 0];
    return expectOblong(oblong({ positions, indices: [0, 1, 2, 4, 4, 0, 5, 0, 1, 0, 2, 3] }));
  });

  it('is interleaved', () => {
    const file = oblong();
    const vertices = new Float32Array(CORNERS.flatMap((corner) => [0, 0, 1, ...corner]));
    const shared = { bufferView: file.view(vertices, { byteStride: 24 }), count: 4 };
    attributesOf(file).NORMAL = file.accessor([], 3, shared);
    attributesOf(file).POSITION = file.accessor([], 3, { ...shared, byteOffset: 12 });
    return expectOblong(file);
  });

  it('is sparse', () => {
    const file = oblong({ positions: cornersAt(0, 1, 0, 3) });
    file.json.accessors[0].sparse = {
      count: 1,
      indices: { bufferView: file.view(new Uint8Array([2])), componentType: 5121 },
      values: { bufferView: file.view(new Float32Array(CORNERS[2])) },
    };
    return expectOblong(file);
  });

  it('is quantized', () => {
    const file = oblong().with(requiring('KHR_mesh_quantization'));
    const positions = Int16Array.from(CORNERS.flat(), (value) => value * 16_000 - 9000);
    attributesOf(file).POSITION = file.accessor(positions, 3, { normalized: true });
    return expectOblong(file);
  });

  it('nests transforms, far from the origin', () => {
    const nodes = [
      { children: [1], rotation: QUARTER_TURN, translation: [1e8, 0, 0] },
      { mesh: 0, matrix: [2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 5, 5, 5, 1] },
    ];
    return expectOblong(oblong().with({ nodes }), [0.125, 0.5]);
  });

  it('is mirrored', () => expectOblong(oblong().with({ nodes: [{ mesh: 0, scale: [-1, 1, 1] }] })));

  it('keeps normals square to a stretched surface', async () => {
    const slope = { positions: [1, 0, 0, 0, 1, 0, 0, 1, 1], normals: [1, 1, 0, 1, 1, 0, 1, 1, 0] };
    const { blocks } = await sample(new Glb().mesh(slope).with({ nodes: [{ mesh: 0, scale: [4, 3, 1] }] }));
    expectNear(blocks[0].normal, [0.6, 0.8, 0]);
  });

  it('is skinned and has morph targets, and shows its bind pose', () => {
    const file = oblong();
    const halfWidth = [0.5, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
    file.json.meshes[0].primitives[0].targets = [{ POSITION: file.accessor(cornersAt(2, 0, 0, 0), 3) }];
    file.with({
      scenes: [{ nodes: [0, 1] }],
      nodes: [{ mesh: 0, skin: 0, rotation: QUARTER_TURN }, { scale: [2, 1, 1] }],
      skins: [{ joints: [1], inverseBindMatrices: file.accessor(halfWidth, 16) }],
    });
    return expectOblong(file);
  });

  it('is instanced', () => {
    const file = oblong().with(requiring('EXT_mesh_gpu_instancing'));
    const attributes = { TRANSLATION: file.accessor([0, 0, 0, 2, 0, 0], 3) };
    file.json.nodes[0].extensions = { EXT_mesh_gpu_instancing: { attributes } };
    return expectOblong(file, [0.5, 0.125]);
  });

  it('leaves out hidden nodes and other scenes', () => {
    const hidden = { KHR_node_visibility: { visible: false } };
    const nodes = [{ mesh: 0 }, { children: [2], extensions: hidden }, { mesh: 0, translation: [9, 0, 0] }];
    const scenes = [{ nodes: [1] }, { nodes: [0, 1] }];
    return expectOblong(oblong().with({ ...requiring('KHR_node_visibility'), nodes, scenes, scene: 1 }));
  });

  it('has several meshes, one of them twice', async () => {
    const file = new Glb()
      .mesh({ ...boxMesh(), material: plain([1, 0, 0, 1]) })
      .mesh({ ...boxMesh(), material: plain([0, 0, 1, 1]) })
      .with({
        scenes: [{ nodes: [0, 1, 2] }],
        nodes: [0, 1, 0].map((mesh, place) => ({ mesh, translation: [0, 2 * place, 0] })),
      });
    const { blocks } = await sample(file, { count: 900 });
    const middle = blocks.filter(({ y }) => Math.abs(y) < 0.2);
    const ends = blocks.filter(({ y }) => Math.abs(y) > 0.2);
    expectColor(middle, [0, 0, 255, 255]);
    expectColor(ends, [255, 0, 0, 255]);
    expect(middle.length).to.be.closeTo(300, 3);
  });

  it('is a cloud of points', async () => {
    const { blocks, blockSize } = await sample(oblong({ mode: 0, indices: undefined }), { count: 8 });
    expect(new Set(blocks.map(({ x, y }) => `${x} ${y}`)).size).to.equal(4);
    for (const { x, y } of blocks) expectNear([x, y].map(Math.abs), [0.5, 0.25]);
    expect(blockSize).to.be.above(0);
  });
});
