import type { PixelBlocks } from 'pixel-blocks';
import { haunt } from '../scene/ghost.js';
import { paramsOf } from '../scene/link.js';
import { applyMarkup, markupOf } from '../scene/markup.js';
import type { Scene } from '../scene/scene.js';
import { addPicture } from './pictures.js';
import { postersFor } from './poster.js';
import { type Preset, PRESETS } from './presets.js';
import { whenNear } from './when-near.js';

const HEAP_REST_MS = 1500;
/** The scripted pointer has erased about this share of a picture by the end of its lap. */
const MOST_ERASED = 0.45;

/** What has fallen or was erased stays so, and a visitor who comes late should see it happen too. */
function repeat(element: PixelBlocks, effect: string): void {
  if (effect.includes('gravity'))
    element.addEventListener('settle', () =>
      setTimeout(() => element.paused || element.reset(), HEAP_REST_MS),
    );
  element.addEventListener('erase', () => element.erased > MOST_ERASED && element.reset());
}

function pictureOf(scene: Scene): PixelBlocks {
  const element = document.createElement('pixel-blocks');
  const { effect } = scene.settings;
  applyMarkup(element, markupOf(scene));
  element.append(...postersFor(element.src));
  // With `erase` the element is a button, and the link round it must get the keys and the clicks.
  element.inert = effect === 'erase';
  if (['magnet', 'ripple', 'erase'].includes(effect)) haunt(element);
  repeat(element, effect);
  addPicture(element);
  return element;
}

function card({ title, scene }: Preset, template: HTMLTemplateElement): Node {
  const item = document.importNode(template.content, true);
  item.querySelector('a')!.hash = `${paramsOf(scene)}`;
  item.querySelector('strong')!.textContent = title;
  item.querySelector('code')!.textContent = scene.settings.effect;
  return item;
}

export function showGallery(list: HTMLElement, template: HTMLTemplateElement): void {
  list.append(...PRESETS.map((preset) => card(preset, template)));
  whenNear(list, '1200px', () =>
    list.querySelectorAll('.tile').forEach((tile, index) => tile.append(pictureOf(PRESETS[index].scene))),
  );
}
