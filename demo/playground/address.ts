// Keeps the scene in the address, after the #: browsers send that part to no server.
import { LINK_VERSION, paramsOf, sceneOf } from '../scene/link.js';
import { SAMPLES, TEXT_LOOK } from '../scene/samples.js';
import type { Scene } from '../scene/scene.js';
import { ATTRIBUTES, parse } from './manifest.js';
import { say } from './notice.js';
import type { Store } from './store.js';

const FIRST_SAMPLE = 'photo.jpg';
const FIRST_WIDTH = '640';
/** Safari throws when the address changes too often, as it would under a dragged slider. */
const SETTLE_MS = 300;

export function linkTo(scene: Scene): string {
  return new URL(`#${paramsOf(scene)}`, location.href).href;
}

function open(store: Store): void {
  const params = new URLSearchParams(location.hash.slice(1));
  const { sources, settings } = sceneOf(params);
  const files = params.getAll('file');
  const refused = ATTRIBUTES.filter(
    (attribute) => attribute.name in settings && parse(attribute, settings[attribute.name]) === undefined,
  );
  for (const { name } of refused) delete settings[name];
  if (!sources.length && !('text' in settings)) {
    sources.push({ url: FIRST_SAMPLE });
    settings.alt ??= SAMPLES[FIRST_SAMPLE].alt;
  }
  if (!settings.height) settings.width ??= FIRST_WIDTH;
  store.replace({ sources, settings: sources.length ? settings : { ...TEXT_LOOK, ...settings } });

  const remarks = [
    Number(params.get('v')) > LINK_VERSION &&
      'This link is from a later release, so parts of it may be missing.',
    files.length &&
      `A link can't carry files. Drop in ${files.join(', ')} to see the picture that it was made with.`,
    ...refused.map(({ name, accepts }) => `The link's ${name} is left out: it takes ${accepts}.`),
  ];
  say(remarks.filter(Boolean).join(' '));
}

export function followAddress(store: Store): void {
  let timer = 0;
  const onAddress = (): void => {
    open(store);
    clearTimeout(timer);
  };
  store.subscribe(() => {
    clearTimeout(timer);
    timer = window.setTimeout(() => history.replaceState(null, '', linkTo(store.scene)), SETTLE_MS);
  });
  addEventListener('hashchange', onAddress);
  onAddress();
}
