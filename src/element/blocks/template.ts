// The part of the shadow tree that only blocks need.
import { css, html, type TemplateResult } from 'lit';
import type { BlocksPlan } from './plan.js';

export const styles = css`
  [part='canvas'] {
    position: absolute;
    inset: 0;
    image-rendering: auto;
  }
  .blocks {
    pointer-events: none;
  }
  .clickable {
    cursor: pointer;
  }
  .orbits {
    cursor: grab;
    touch-action: pan-y pinch-zoom;
    -webkit-user-select: none;
    user-select: none;
  }
  .right {
    left: 100%;
  }
  .bottom {
    top: 100%;
  }
  .color {
    forced-color-adjust: none;
    transition: background-color 1ms;
  }
`;

/**
 * The corners tell where the box is, wherever a transform puts it. WebKit drops a frame that was drawn outside the page,
 * so the canvas waits in it, hidden.
 */
export function template(plan: BlocksPlan, canvas?: HTMLElement): TemplateResult {
  return html`<i class="corner"></i>
    <i class="corner right"></i>
    <i class="corner right bottom"></i>
    <i class="corner bottom"></i>
    ${plan.pageColors.map((color) => html`<i class="color" .style=${`background-color:${color}`}></i>`)}
    <div class="blocks" aria-hidden="true" ?hidden=${!plan.showsBlocks} .style=${plan.effectsCss}>
      ${canvas}
    </div>`;
}
