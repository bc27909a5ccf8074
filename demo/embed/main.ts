import { sceneOf } from '../scene/link.js';
import { applyMarkup, markupOf } from '../scene/markup.js';

/** A wider margin would leave next to nothing of the picture. */
const MAX_MARGIN = 0.45;

const element = document.querySelector('pixel-blocks')!;
const params = new URLSearchParams(location.search);
const scene = sceneOf(params);
const margin = Number(params.get('margin'));
const { text, alt } = scene.settings;

if (margin > 0 && margin <= MAX_MARGIN) document.body.style.inset = `${100 * margin}vmax`;
document.title = alt || (!scene.sources.length && text) || document.title;
element.hidden = !text && !scene.sources.length;
document.querySelector('p')!.hidden = !element.hidden;

const show = (): void => applyMarkup(element, markupOf(scene));
// A sandboxed frame has no origin. It needs the copies of the side files before the element asks for any.
if (origin === 'null')
  document.head.append(
    Object.assign(document.createElement('script'), { src: 'embed-sandbox.js', onload: show, onerror: show }),
  );
else show();
