import { html, render, type TemplateResult } from 'lit';
import { paramsOf } from '../scene/link.js';
import { applyMarkup, markupOf } from '../scene/markup.js';
import { postersFor } from './poster.js';
import { type Preset, PRESETS } from './presets.js';

const HEAP_REST_MS = 1500;

function card({ title, scene }: Preset): TemplateResult {
  const element = document.createElement('pixel-blocks');
  const { effect } = scene.settings;
  applyMarkup(element, markupOf(scene));
  element.append(...postersFor(element.src));
  element.toggleAttribute('data-wander', ['magnet', 'ripple'].includes(effect));
  // What has fallen stays down, and a visitor who comes late should see it fall too.
  if (effect.includes('gravity'))
    element.addEventListener('settle', () =>
      setTimeout(() => element.paused || element.reset(), HEAP_REST_MS),
    );
  return html`<li>
    <a href="playground.html#${paramsOf(scene)}">
      <span class="tile">${element}</span>
      <span class="caption"><strong>${title}</strong> <code>${effect}</code></span>
    </a>
  </li>`;
}

export function showGallery(list: HTMLElement): void {
  render(PRESETS.map(card), list);
}
