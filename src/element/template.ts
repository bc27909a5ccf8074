import { html, nothing, type TemplateResult } from 'lit';
import type { Button } from './controls.js';
import type { Plan } from './plan.js';

/** The elements that the template holds, but doesn't make. */
export interface Nodes {
  canvas?: HTMLCanvasElement;
  /** The plain picture if it is ours, and an `<img>` that is still loading to replace it. */
  pictures: (HTMLElement | undefined)[];
  /** A hidden copy of `text`, for the browser to lay out. */
  textCopy?: HTMLElement;
}

function button({ part, label, isPaused }: Button, onPress: (part: Button['part']) => void): TemplateResult {
  // The click must not also follow a link round the element.
  const onClick = (event: Event): void => {
    event.preventDefault();
    event.stopPropagation();
    onPress(part);
  };
  return html`<button
    part=${part}
    class=${isPaused ? 'paused' : nothing}
    aria-label=${label}
    @click=${onClick}
  ></button>`;
}

function classes(flags: Record<string, unknown>): string {
  return Object.keys(flags)
    .filter((name) => flags[name])
    .join(' ');
}

export function template(plan: Plan, nodes: Nodes, onPress: (part: Button['part']) => void): TemplateResult {
  const { name, errorText, isPressed, hidesPicture, slides, announcement } = plan;
  const isBox = plan.layout === 'box';
  const slot = html`<slot></slot>`;
  const children = classes({
    children: true,
    absent: !slides.shown || errorText !== undefined,
    clear: !plan.usesChildren || (hidesPicture && plan.areChildrenPoster),
    raised: plan.hasVideoControls,
  });
  // WebKit drops a frame that was drawn outside the page, so the canvas waits in it, hidden.
  return html`<svg height="0" aria-hidden="true"></svg
    ><span part="alt" ?hidden=${errorText === undefined} aria-hidden="true">${errorText}</span
    ><span class=${classes({ flow: true, clear: hidesPicture })}>${isBox ? nothing : slot}</span
    ><i class="sensor"></i>${nodes.textCopy}<span class="anchor"
      ><div class="frame">
        <div class=${classes({ box: true, orbits: plan.orbits, clickable: isPressed !== undefined })}>
          <i class="corner"></i>
          <i class="corner right"></i>
          <i class="corner right bottom"></i>
          <i class="corner bottom"></i>
          ${plan.pageColors.map((color) => html`<i class="color" .style=${`background-color:${color}`}></i>`)}
          <div class=${classes({ picture: true, clear: hidesPicture })} aria-hidden="true">
            ${nodes.pictures}
          </div>
          <div class=${children} aria-hidden=${plan.exposesChildren ? nothing : 'true'}>
            ${isBox ? slot : nothing}
          </div>
          <div class="blocks" aria-hidden="true" ?hidden=${!plan.showsBlocks} .style=${plan.blocksCss}>
            ${nodes.canvas}
          </div>
          <div
            class="label"
            role=${name ? (isPressed === undefined ? 'img' : 'button') : nothing}
            aria-label=${name || nothing}
            aria-pressed=${isPressed ?? nothing}
            tabindex=${plan.isFocusable ? 0 : nothing}
          ></div>
        </div>
        <div class=${classes({ buttons: true, row: plan.areButtonsInRow })}>
          ${plan.buttons.map((each) => button(each, onPress))}
        </div>
        ${announcement === undefined ? nothing : html`<div class="status" aria-live="polite">${announcement}</div>`}
      </div></span
    >`;
}
