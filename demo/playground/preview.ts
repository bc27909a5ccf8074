import type { FailureDetail, PixelBlocks } from 'pixel-blocks';
import { applyMarkup, markupOf } from '../scene/markup.js';
import type { SceneSource } from '../scene/scene.js';
import { isDefault, valueOf } from './manifest.js';
import { say } from './notice.js';
import { shortest } from './relevance.js';
import type { Store } from './store.js';

/** The share of the stage that the picture may fill. The rest is for blocks that fly. */
const FILL = 0.86;

function keepInSight(element: PixelBlocks, stage: HTMLElement): void {
  const observer = new ResizeObserver(() => {
    const room = Math.min(stage.clientWidth / element.offsetWidth, stage.clientHeight / element.offsetHeight);
    stage.style.setProperty('--fit', `${Math.min(FILL * room, 1)}`);
  });
  observer.observe(stage);
  observer.observe(element);
}

function explainFailures(element: PixelBlocks, store: Store): void {
  let failure = '';
  const explain = ({ detail }: CustomEvent<FailureDetail>): void => {
    const byName = (message: string, { url, file }: SceneSource): string =>
      message.replace(url, () => file?.name ?? url);
    say((failure = store.scene.sources.reduce(byName, detail.message)));
  };
  element.addEventListener('error', explain);
  element.addEventListener('fallback', explain);
  store.subscribe(async () => {
    say('');
    const { sources, settings } = store.scene;
    if (!(await element.ready) && (sources.length || settings.text) && settings === store.scene.settings)
      say(failure);
  });
}

export function showPreview(element: PixelBlocks, store: Store): void {
  store.subscribe(() => {
    const { scene } = store;
    // A morph keeps the box that it started in, so the snippet has to state it.
    if (!isDefault(scene, 'transition') && isDefault(scene, 'height') && element.offsetHeight)
      return store.change({ height: `${element.offsetHeight}` });
    const markup = markupOf(shortest(scene));
    // The preview stays where it is when the page scrolls.
    if (valueOf(scene, 'trigger') === 'scroll') delete markup.attributes.trigger;
    applyMarkup(element, markup);
  });
  explainFailures(element, store);
  keepInSight(element, element.parentElement!);
}
