import { sceneOf } from '../scene/link.js';
import { applyMarkup, markupOf } from '../scene/markup.js';

const element = document.querySelector('pixel-blocks')!;
const scene = sceneOf(new URLSearchParams(location.search));
const { text, alt } = scene.settings;

applyMarkup(element, markupOf(scene));
document.title = alt || (!scene.sources.length && text) || document.title;
element.hidden = !text && !scene.sources.length;
document.querySelector('p')!.hidden = !element.hidden;
