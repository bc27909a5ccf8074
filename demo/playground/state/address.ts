// Keeps the scene in the address, after the #: browsers send that part to no server.
import { LINK_VERSION, paramsOf, sceneOf } from '../../scene/link.js';
import { playable, TEXT_LOOK } from '../../scene/samples.js';
import { hasText, type Scene } from '../../scene/scene.js';
import { recall, remember } from '../../tab-notes.js';
import { say } from '../notice.js';
import { FIRST_WIDTH, withSettings, withSources } from './edits.js';
import { ATTRIBUTES, parse } from './manifest.js';
import { askForMissing } from './missing.js';
import type { Shelf } from './shelf.js';
import type { Store } from './store.js';

const FIRST_SAMPLE = 'colosseum.jpg';
/** What a link that has settings but no source has always shown. It also stands in for a missing file. */
const LINK_SAMPLE = 'photo.jpg';
/** Safari throws when the address changes too often, as it would under a dragged slider. */
const SETTLE_MS = 300;

function hashOf(scene: Scene): string {
  const { width, height } = scene.settings;
  // A link with no size at all is given a width, so an automatic one must be stated.
  return `#${paramsOf(width || height ? scene : withSettings(scene, { width: '' }))}`;
}

export function linkTo(scene: Scene): string {
  return new URL(hashOf(scene), location.href).href;
}

function read(hash: string, shelf: Shelf): Scene {
  const params = new URLSearchParams(hash.slice(1));
  let scene = sceneOf(params, (file) => shelf.find(file) ?? { url: LINK_SAMPLE, missing: file });
  scene.sources = scene.sources.map((source) =>
    source.file ? source : { ...source, url: playable(source.url) },
  );
  const { sources, settings } = scene;
  const refused = ATTRIBUTES.filter(
    (attribute) => attribute.name in settings && parse(attribute, settings[attribute.name]) === undefined,
  );
  for (const { name } of refused) delete settings[name];
  if (!settings.height) settings.width ??= FIRST_WIDTH;
  if (settings.width === '') delete settings.width;
  if (sources.some(({ missing }) => missing)) {
    scene = withSources(scene, sources);
  } else if (!sources.length && !('text' in settings)) {
    scene = withSources(scene, [{ url: `${params}` ? LINK_SAMPLE : FIRST_SAMPLE }]);
  }
  if (hasText(scene)) {
    scene.settings.color ??= TEXT_LOOK.color;
    scene.settings.font ??= TEXT_LOOK.font;
  }

  const remarks = [
    Number(params.get('v')) > LINK_VERSION &&
      'This link is from a later release, so parts of it may be missing.',
    askForMissing(sources),
    ...refused.map(({ name, accepts }) => `The link's ${name} is left out: it takes ${accepts}.`),
  ];
  say('link', remarks.filter(Boolean).join(' '));
  return scene;
}

/** A reload, or a step away and back, can come before the address has caught up. A draft bridges that time. */
function latestHash(): string {
  const [visit] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  const draft = recall<{ stale: string; fresh: string }>('draft');
  return visit.type !== 'navigate' && draft?.stale === location.hash ? draft.fresh : location.hash;
}

function keepDraft(fresh: string): void {
  remember('draft', { stale: location.hash, fresh });
}

export function sceneInAddress(shelf: Shelf): Scene {
  const hash = latestHash();
  if (hash !== location.hash) history.replaceState(null, '', hash);
  return read(hash, shelf);
}

/** The visitor's own text or files have given way to something else. */
function losesWork(before: Scene, scene: Scene): boolean {
  const own = before.sources.filter(({ file }) => file);
  const losesFiles = own.length > 0 && !own.some((source) => scene.sources.includes(source));
  return losesFiles || (hasText(before) && !hasText(scene));
}

export function followAddress(store: Store, shelf: Shelf): void {
  let before = store.scene;
  let timer = 0;
  store.subscribe(() => {
    const { scene } = store;
    if (scene === before) return;
    const hash = hashOf(scene);
    clearTimeout(timer);
    if (losesWork(before, scene)) {
      // Back is where many look for what they had.
      history.replaceState(null, '', hashOf(before));
      history.pushState(null, '', hash);
    } else {
      timer = window.setTimeout(() => history.replaceState(null, '', hash), SETTLE_MS);
    }
    keepDraft(hash);
    before = scene;
  });
  addEventListener('hashchange', () => {
    clearTimeout(timer);
    keepDraft(location.hash);
    before = read(location.hash, shelf);
    store.edit(before);
  });
}
