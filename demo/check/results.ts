// Shows each back end's frames as they come.
import { html, nothing, render, type TemplateResult } from 'lit';
import { BACKEND_NAMES } from './backends.js';
import { HERO } from './cases.js';
import { type BackendReport, NOT_OFFERED, type Report, type Result } from './report.js';

function tile({ name, verdict, detail, drawn, expected }: Result): TemplateResult {
  const hasPassed = verdict === 'passed';
  const reference = expected && !hasPassed;
  return html`<li class=${verdict} data-name=${name}>
    <div class="frames">
      ${drawn ? html`<img src=${drawn} alt="Drawn here" />` : nothing}
      ${reference ? html`<img src=${expected} alt="Expected" />` : nothing}
    </div>
    <strong>${name}</strong> <span class="verdict">${verdict}</span>
    <p class="small" ?hidden=${hasPassed}>
      ${detail} ${reference ? 'The expected frame is on the right.' : ''}
    </p>
  </li>`;
}

function section({ backend, gpu, results }: BackendReport): TemplateResult {
  const timing = results.find(({ name, verdict }) => name === HERO && verdict === 'passed');
  const tiles = results.filter((result) => result !== timing && result.verdict !== 'skipped');
  return html`<section id=${backend}>
    <h2>${BACKEND_NAMES[backend]}</h2>
    <p class="small">${gpu ?? NOT_OFFERED}</p>
    ${timing ? html`<p>The photo ran at ${timing.detail}</p>` : nothing}
    <ul ?hidden=${!tiles.length}>
      ${tiles.map(tile)}
    </ul>
  </section>`;
}

export function showResults(container: HTMLElement, { backends }: Report): void {
  render(backends.map(section), container);
}
