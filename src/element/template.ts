import { html, nothing, type TemplateResult } from 'lit';

/** What the shadow tree shows. */
export interface View {
  naturalWidth: number;
  /** The accessible name. Without one, the picture is decoration. */
  name: string;
  isError: boolean;
  isFocusable: boolean;
  orbits: boolean;
  /** Set if a click plays the timeline away and back. */
  isPressed?: boolean;
  canvas?: HTMLCanvasElement;
  showsBlocks: boolean;
  /** What shows in their place: the children themselves, or a plain picture. */
  showsChildren: boolean;
  poster?: HTMLElement;
  control?: { label: string; isPaused: boolean; onClick(event: Event): void };
}

export function template(view: View): TemplateResult {
  const { name, isError, isPressed, control } = view;
  // WebKit drops a frame that was drawn outside the page, so the canvas waits in it, hidden.
  return html`<svg width=${view.naturalWidth} height="0" aria-hidden="true"></svg
    ><span part="alt" ?hidden=${!isError} aria-hidden="true">${isError ? name : nothing}</span>
    <div class="frame">
      <div
        class=${view.orbits ? 'box orbits' : 'box'}
        role=${name ? (isPressed === undefined ? 'img' : 'button') : nothing}
        aria-label=${name || nothing}
        aria-hidden=${name ? nothing : 'true'}
        aria-pressed=${isPressed ?? nothing}
        tabindex=${view.isFocusable ? 0 : nothing}
      >
        <i class="corner"></i>
        <i class="corner right"></i>
        <i class="corner right bottom"></i>
        <i class="corner bottom"></i>
        <div class="colors"></div>
        <div class=${view.showsChildren ? 'media poster' : 'media'} inert><slot></slot></div>
        <div class="picture">${view.poster}</div>
        <div class="picture" ?hidden=${!view.showsBlocks}>${view.canvas}</div>
      </div>
      ${
        control &&
        html`<button
          part="control"
          class=${control.isPaused ? 'paused' : nothing}
          aria-label=${control.label}
          @click=${control.onClick}
        ></button>`
      }
    </div>`;
}
