import { html, nothing, type TemplateResult } from 'lit';
import type { Plan } from './plan.js';

/** What the template holds, but doesn't make. */
export interface Nodes {
  /** The plain picture if it is ours, and an `<img>` that is still loading to replace it. */
  pictures: (HTMLElement | undefined)[];
  /** A hidden copy of `text`, for the browser to lay out. */
  textCopy?: HTMLElement;
  blocks?: TemplateResult;
  buttons?: TemplateResult;
}

function classes(flags: Record<string, unknown>): string {
  return Object.keys(flags)
    .filter((name) => flags[name])
    .join(' ');
}

export function template(plan: Plan, nodes: Nodes): TemplateResult {
  const { name, errorText, hidesPicture, slides } = plan;
  const { isPressed, isFocusable, orbits } = plan.blocks ?? {};
  const isBox = plan.layout === 'box';
  const slot = html`<slot></slot>`;
  const children = classes({
    children: true,
    absent: !slides.shown || errorText !== undefined,
    clear: plan.poster || (hidesPicture && plan.hidesAllChildren),
    raised: plan.raisesChildren,
    words: plan.hasWords,
  });
  return html`<svg height="0" aria-hidden="true"></svg
    ><span part="alt" ?hidden=${errorText === undefined} aria-hidden="true">${errorText}</span
    ><span class=${classes({ flow: true, clear: hidesPicture })}>${isBox ? nothing : slot}</span
    ><i class="sensor"></i>${nodes.textCopy}<span class="anchor"
      ><div class="frame">
        <div class=${classes({ box: true, orbits, clickable: isPressed !== undefined })}>
          <div class=${classes({ picture: true, clear: hidesPicture })} aria-hidden="true">
            ${nodes.pictures}
          </div>
          <div class=${children} aria-hidden=${plan.exposesChildren ? nothing : 'true'}>
            ${isBox ? slot : nothing}
          </div>
          ${nodes.blocks}
          <div
            class="label"
            role=${name ? (isPressed === undefined ? 'img' : 'button') : nothing}
            aria-label=${name || nothing}
            aria-pressed=${isPressed ?? nothing}
            tabindex=${isFocusable ? 0 : nothing}
          ></div>
        </div>
        ${nodes.buttons}
      </div></span
    >`;
}
