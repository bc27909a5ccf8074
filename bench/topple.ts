// `topple` beside Rapier: a photo of 600×300 falls on a button, a box and a footer, for two seconds.
import type { RigidBody } from '@dimforge/rapier3d-simd-compat';
import { createElement, loadScript, STEPPED, whenDrawn } from './contenders/element.js';
import { lakeUrl } from './contenders/page.js';
import { FRAME_SECONDS } from './stage.js';
import { median } from './timing.js';
import type { Figures, ToppleSpec } from './types.js';

const FRAMES = 120;
const RUNS = 3;
/** Each is left, top, width, height and the radius of its corners. */
const PHOTO = [250, 30, 600, 300];
const OBSTACLES = [
  [100, 490, 450, 80, 0],
  [690, 490, 270, 76, 38],
  [0, 720, 1100, 40, 0],
];

const columnsFor = (blocks: number): number => 2 * Math.round(Math.sqrt(blocks / 2));
const cssOf = ([left, top, width, height, radius = 0]: number[]): string =>
  `position:absolute;left:${left}px;top:${top}px;width:${width}px;height:${height}px;border-radius:${radius}px;`;

async function timeOurs({ backend, isDrawn }: ToppleSpec, blocks: number): Promise<Figures> {
  Object.assign((frameElement as HTMLElement).style, { width: '1100px', height: '760px' });
  document.body.innerHTML = OBSTACLES.map(
    (box) => `<p style="${cssOf(box)}margin:0;background:#222"></p>`,
  ).join('');
  await loadScript();
  const grid = columnsFor(blocks);
  const attributes = {
    src: lakeUrl,
    style: cssOf(PHOTO),
    fit: 'cover',
    look: 'photo',
    grid,
    backend: backend!,
  };
  const element = createElement({
    ...STEPPED,
    ...attributes,
    effect: 'topple',
    trigger: 'manual',
    'topple-onto': 'p',
  });
  await whenDrawn(document.body.appendChild(element));
  if (element.stats.columns !== grid) throw new Error(`The grid fell to ${element.stats.columns} columns.`);

  const runsMs = [];
  for (let run = 0; run < RUNS; run++) {
    for (const progress of [0, 1])
      await Object.assign(element, { progress }).advance(run ? 0 : FRAME_SECONDS);
    const started = performance.now();
    for (let frame = 1; isDrawn && frame < FRAMES; frame++) void element.advance(FRAME_SECONDS);
    await element.advance(isDrawn ? FRAME_SECONDS : FRAMES * FRAME_SECONDS);
    runsMs.push((performance.now() - started) / FRAMES);
  }
  return { ...element.stats, ms: median(runsMs), runsMs };
}

/** Its cubes have a side of 1, and let go as ours do: from the bottom up, with a push toward the viewer and a spin. */
async function timeRapier(blocks: number): Promise<Figures> {
  const { ColliderDesc, RigidBodyDesc, RigidBodyType, World, init } =
    await import('@dimforge/rapier3d-simd-compat');
  await init();
  const [columns, rows] = [columnsFor(blocks), columnsFor(blocks) / 2];
  const [side, depth] = [PHOTO[2] / columns, 4.5 * Math.cbrt((columns * rows) / 1800)];
  const world = new World({ x: 0, y: -2.5 * columns, z: 0 });
  for (const [left, top, width, height, radius] of OBSTACLES.map((box) =>
    box.map((length) => length / side),
  )) {
    const shape = radius
      ? ColliderDesc.roundCuboid(width / 2 - radius, height / 2 - radius + 0.01, depth, radius)
      : ColliderDesc.cuboid(width / 2, height / 2, depth);
    world.createCollider(shape.setTranslation(left + width / 2, -top - height / 2, 0).setFriction(0.6));
  }
  for (const z of [-10, depth + 10])
    world.createCollider(ColliderDesc.cuboid(9999, 9999, 10).setTranslation(0, 0, z));

  const spread = (): number => Math.random() - 0.5;
  const bodies = Array.from({ length: columns * rows }, (_, at): [RigidBody, number] => {
    const [x, y] = [at % columns, Math.floor(at / columns)];
    const body = world.createRigidBody(
      RigidBodyDesc.fixed().setTranslation(PHOTO[0] / side + x, -PHOTO[1] / side - y, 0.5),
    );
    world.createCollider(ColliderDesc.cuboid(0.49, 0.49, 0.49).setFriction(0.6).setRestitution(0.35), body);
    return [body, Math.round((1.15 * (1 - y / rows) + 0.15 * Math.random()) / FRAME_SECONDS)];
  });
  let ms = 0;
  for (let frame = 0; frame < FRAMES; frame++) {
    for (const [body] of bodies.filter(([, release]) => release === frame)) {
      body.setBodyType(RigidBodyType.Dynamic, true);
      body.setLinvel({ x: 0.16 * columns * spread(), y: 0, z: 0.24 * columns * (spread() + 0.6) }, true);
      body.setAngvel({ x: 8 * spread(), y: 8 * spread(), z: 8 * spread() }, true);
    }
    const started = performance.now();
    world.step();
    ms += (performance.now() - started) / FRAMES;
  }
  return { blocks: bodies.length, ms, runsMs: [ms] };
}

export function timeTopple(spec: ToppleSpec, blocks: number): Promise<Figures> {
  return spec.backend ? timeOurs(spec, blocks) : timeRapier(blocks);
}
