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
  /** A change of name is read out. */
  isAnnounced: boolean;
  buttons: Button[];
}

export interface Button {
  part: 'control' | 'previous' | 'next';
  label: string;
  isPaused?: boolean;
  press(): void;
}

function button({ part, label, isPaused, press }: Button): TemplateResult {
  // The click is the button's alone, not a link's round the element.
  const onClick = (event: Event): void => {
    event.preventDefault();
    event.stopPropagation();
    press();
  };
  return html`<button
    part=${part}
    class=${isPaused ? 'paused' : nothing}
    aria-label=${label}
    @click=${onClick}
  ></button>`;
}

export function template(view: View): TemplateResult {
  const { name, isError, isPressed } = view;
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
      ${view.buttons.map(button)}
      ${view.isAnnounced ? html`<div class="status" aria-live="polite">${name}</div>` : nothing}
    </div>`;
}
