import { expect } from '@open-wc/testing';
import { Glb, gridMesh } from '../support/glb.js';
import { expectColor, expectNear, sample } from './helpers.js';

/** Its vertices are the bottom two corners and then the top two, at ±1. */
const square = (extra) => new Glb().mesh({ ...gridMesh(2), ...extra });
const primitiveOf = (file) => file.json.meshes[0].primitives[0];
const shifted = (y) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, y, 0, 1];

async function expectHeightOverWidth(file, ratio) {
  const { halfHeight, radius } = await sample(file);
  expectNear([halfHeight / radius], [ratio], 1e-3);
}

describe('a mesh with morph targets', () => {
  function morphing(weights) {
    const file = square({ colors: Array(4).fill([1, 0, 0]).flat() });
    primitiveOf(file).targets = [
      { POSITION: file.accessor([0, 0, 0, 0, 0, 0, 0, 4, 0, 0, 4, 0], 3) },
      { COLOR_0: file.accessor(Array(4).fill([-1, 0, 1]).flat(), 3) },
    ];
    file.json.meshes[0].weights = weights;
    return file;
  }

  it('takes the default weights of the mesh', async () => {
    await expectHeightOverWidth(morphing([0.5, 0]), 2);
    expectColor((await sample(morphing([0, 1]))).blocks, [0, 0, 255, 255]);
  });

  it("takes a node's weights before the mesh's, for that node alone", async () => {
    const nodes = [
      { mesh: 0, weights: [1, 0], translation: [-1, 0, 0] },
      { mesh: 0, weights: [0, 0], translation: [1, 0, 0] },
    ];
    const { blocks } = await sample(morphing([0.5, 0]).with({ nodes, scenes: [] }));
    expect(blocks.filter(({ x }) => x < 0).length / blocks.length).to.be.closeTo(0.75, 0.01);
  });
});

describe('a skinned mesh', () => {
  /** The top corners hang on the second joint, which is bound at y = 1 and is the child of the first. */
  function skinned(topJoint, topWeights = [0, 255]) {
    const file = square({ normals: Array(4).fill([0, 0, 1]).flat() });
    const weights = [[255, 0], [255, 0], topWeights, topWeights].flatMap((two) => [...two, 0, 0]);
    Object.assign(primitiveOf(file).attributes, {
      JOINTS_0: file.accessor(new Uint8Array(Array(4).fill([0, 1, 0, 0]).flat()), 4),
      WEIGHTS_0: file.accessor(new Uint8Array(weights), 4, { normalized: true }),
    });
    return file.with({
      scenes: [{ nodes: [0, 1] }],
      nodes: [{ mesh: 0, skin: 0, scale: [9, 1, 1] }, { children: [2], translation: [5, 5, 5] }, topJoint],
      skins: [{ joints: [1, 2], inverseBindMatrices: file.accessor([...shifted(0), ...shifted(-1)], 16) }],
    });
  }

  it('follows each joint, and not its own node', () =>
    expectHeightOverWidth(skinned({ translation: [0, 5, 0] }), 3));

  it('blends joints by weight', () =>
    expectHeightOverWidth(skinned({ translation: [0, 6, 0] }, [204, 51]), 1.5));

  it('turns its normals with the joints', async () => {
    const file = skinned({ translation: [0, 1, 0], rotation: [Math.SQRT1_2, 0, 0, Math.SQRT1_2] });
    const { blocks } = await sample(file, { sampling: 'vertices', count: 4 });
    for (const { y, normal } of blocks) expectNear(normal, y > 0 ? [0, -1, 0] : [0, 0, 1], 1e-3);
  });

  it('is morphed first', () => {
    const file = skinned({ translation: [0, 1, 0], scale: [1, 3, 1] });
    primitiveOf(file).targets = [{ POSITION: file.accessor([0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 2, 0], 3) }];
    file.json.meshes[0].weights = [1];
    return expectHeightOverWidth(file, 4);
  });
});
