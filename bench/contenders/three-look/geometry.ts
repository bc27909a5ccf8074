import { BufferGeometry, Float32BufferAttribute, InstancedBufferGeometry } from 'three';

/** The corner that points at the viewer, then the outline round it. */
const CORNERS = [
  [1, 1, 1],
  [1, -1, 1],
  [1, -1, -1],
  [1, 1, -1],
  [-1, 1, -1],
  [-1, 1, 1],
  [-1, -1, 1],
];
const FAN = [0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 5, 0, 5, 6, 0, 6, 1];

export const CORNERS_A_CUBE = CORNERS.length;
export const INDICES_A_CUBE = FAN.length;

/** The three visible faces of each cube. An instance is a whole row, as tiny instances leave a GPU idle. */
export function rowsOfCubes(columns: number, rows: number): InstancedBufferGeometry {
  const row = Array.from({ length: columns }, (_, column) => column);
  const geometry = new InstancedBufferGeometry();
  geometry.setAttribute(
    'position',
    new Float32BufferAttribute(
      row.flatMap(() => CORNERS.flat()),
      3,
    ),
  );
  geometry.setIndex(row.flatMap((column) => FAN.map((corner) => column * CORNERS_A_CUBE + corner)));
  geometry.instanceCount = rows;
  return geometry;
}

export function screenTriangle(): BufferGeometry {
  const corners = new Float32BufferAttribute([-1, -1, 0, 3, -1, 0, -1, 3, 0], 3);
  return new BufferGeometry().setAttribute('position', corners);
}
