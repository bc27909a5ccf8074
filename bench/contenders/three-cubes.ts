// What the two three.js renderers share.
import { BoxGeometry, InstancedBufferGeometry, PerspectiveCamera } from 'three';
import { mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';
import { ASPECT, EYE_DISTANCE, FIELD_OF_VIEW_DEGREES, type Stage } from '../stage.js';

export function createCamera(): PerspectiveCamera {
  const camera = new PerspectiveCamera(FIELD_OF_VIEW_DEGREES, ASPECT, 1, 3);
  camera.position.z = EYE_DISTANCE;
  return camera;
}

/** As `InstancedMesh` draws, less the matrix that it would read for each cube. */
export function instancedCubes({ columns, rows }: Stage, welded: boolean): InstancedBufferGeometry {
  const box = new BoxGeometry().deleteAttribute('uv');
  const { index, attributes } = welded ? mergeVertices(box.deleteAttribute('normal')) : box;
  return Object.assign(new InstancedBufferGeometry(), { index, attributes, instanceCount: columns * rows });
}
