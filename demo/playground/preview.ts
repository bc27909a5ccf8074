import type { FailureDetail, PixelBlocks } from 'pixel-blocks';
import { applyMarkup, markupOf } from '../scene/markup.js';
import { valueOf } from './manifest.js';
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

export function showPreview(element: PixelBlocks, store: Store): void {
  store.subscribe(() => {
    const markup = markupOf(shortest(store.scene));
    // The preview stays where it is when the page scrolls.
    if (valueOf(store.scene, 'trigger') === 'scroll') delete markup.attributes.trigger;
    applyMarkup(element, markup);
    say('');
  });
  const explain = ({ detail }: CustomEvent<FailureDetail>): void => {
    const files = store.scene.sources.flatMap(({ file }) => file?.name ?? []);
    say(files.length === 1 ? `${files[0]}: ${detail.message}` : detail.message);
  };
  element.addEventListener('error', explain);
  element.addEventListener('fallback', explain);
  keepInSight(element, element.parentElement!);
}
