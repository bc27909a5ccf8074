import type { FailureDetail, PixelBlocks } from 'pixel-blocks';
import { haunt } from '../../scene/ghost.js';
import { applyMarkup, markupOf } from '../../scene/markup.js';
import type { SceneSource } from '../../scene/scene.js';
import { say } from '../notice.js';
import { isDefault, valueOf } from '../state/manifest.js';
import { PAGE_SETTINGS, shortest } from '../state/relevance.js';
import { hasStandIn, STAND_IN, STAND_IN_SELECTOR } from '../state/stand-in.js';
import type { Store } from '../state/store.js';
import { loadAfresh } from './commands.js';
import { keepViewInScene } from './view.js';

/** The share of the stage that the picture may fill. The rest is for blocks that fly. */
const FILL = 0.86;

function keepInSight(element: PixelBlocks, standIn: HTMLElement, stage: HTMLElement): void {
  const observer = new ResizeObserver(() => {
    const width = Math.max(element.offsetWidth, standIn.offsetWidth);
    const height = element.offsetHeight + standIn.offsetHeight;
    const room = Math.min(stage.clientWidth / width, stage.clientHeight / height);
    stage.style.setProperty('--fit', `${Math.min(FILL * room, 1)}`);
    stage.style.setProperty('--picture-height', `${element.offsetHeight}px`);
    stage.style.setProperty('--stand-in-height', `${standIn.offsetHeight}px`);
  });
  for (const part of [stage, element, standIn]) observer.observe(part);
}

function explainFailures(element: PixelBlocks, store: Store): void {
  const explain = ({ detail }: CustomEvent<FailureDetail>): void => {
    const byName = (message: string, { url, file }: SceneSource): string =>
      file ? message.replace(url, () => file.name) : message;
    say('preview', store.scene.sources.reduce(byName, detail.message));
  };
  element.addEventListener('error', explain);
  element.addEventListener('fallback', explain);
  let { sources } = store.scene;
  store.subscribe(() => {
    if (store.scene.sources.length > 1 && store.scene.sources !== sources) say('preview', '');
    ({ sources } = store.scene);
  });
  // One of several sources may fail while the others load, and that must stay said.
  element.addEventListener('load', () => store.scene.sources.length < 2 && say('preview', ''));
}

/** Blocks that fly to a new source keep the old one's box. Once they have landed, it gets the snippet's. */
function reshapeAfterFlights(element: PixelBlocks, store: Store): void {
  let timer = 0;
  let isFlying = false;
  new MutationObserver(() => {
    isFlying = !isDefault(store.scene, 'transition') && isDefault(store.scene, 'height');
  }).observe(element, { attributeFilter: ['src', 'text'] });
  element.addEventListener('load', () => {
    if (!isFlying) return;
    isFlying = false;
    clearTimeout(timer);
    timer = window.setTimeout(loadAfresh, 1000 * [element.duration].flat()[0], element);
  });
}

/** A newcomer would see a plain photo, so a pointer moves for them until they do anything. */
function greet(element: PixelBlocks): void {
  const greeting = new AbortController();
  haunt(element, greeting.signal);
  element.addEventListener('pointerenter', () => greeting.abort());
  for (const type of ['pointerdown', 'keydown', 'drop']) addEventListener(type, () => greeting.abort());
}

export function showPreview(element: PixelBlocks, store: Store): void {
  const standIn = document.querySelector<HTMLElement>('#stand-in')!;
  standIn.innerHTML = STAND_IN;
  store.subscribe(() => {
    standIn.hidden = !hasStandIn(store.scene);
    const markup = markupOf(shortest(store.scene));
    // The preview stays where it is when the page scrolls.
    if (valueOf(store.scene, 'trigger') === 'scroll') delete markup.attributes.trigger;
    for (const name of PAGE_SETTINGS) delete markup.attributes[name];
    if (!standIn.hidden) markup.attributes['topple-onto'] = STAND_IN_SELECTOR;
    applyMarkup(element, markup);
  });
  if (!location.hash) greet(element);
  keepViewInScene(element, store);
  explainFailures(element, store);
  reshapeAfterFlights(element, store);
  keepInSight(element, standIn, element.parentElement!);
}
