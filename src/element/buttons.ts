// The buttons of `controls`, and what a screen reader is told when they change the slide.
import { css, html, nothing, type TemplateResult } from 'lit';
import { nameOf, type State } from './state.js';

/** In a box that is lower than this many pixels, the pause button would cover the next button. */
const STACKED_BUTTONS_HEIGHT = 124;

export interface Button {
  part: 'control' | 'previous' | 'next';
  label: string;
  isPaused?: boolean;
}

export interface Buttons {
  list: Button[];
  areInRow: boolean;
  /** A change of this text is read out. */
  announcement?: string;
}

function listOf({ settings, page, report, timeline, inForce }: State): Button[] {
  const { paused, playLabel, pauseLabel, previousLabel, nextLabel } = settings;
  const { live, failure } = report.slide?.source ?? {};
  const hasSlides = page.content.inputs.length > 1;
  // Without blocks, we can stop a video of our own or a slideshow, but not an animated image.
  const canPause =
    report.status === 'ready' || live === 'own-video' || (!!failure && timeline.isSlideshowRunning);
  const buttons: Button[] = [];
  if (hasSlides) buttons.push({ part: 'previous', label: previousLabel }, { part: 'next', label: nextLabel });
  if (canPause && !(hasSlides && inForce.isMotionReduced))
    buttons.push({ part: 'control', label: paused ? playLabel : pauseLabel, isPaused: paused });
  return buttons;
}

export function buttonsOf(state: State): Buttons {
  const { settings, page, timeline } = state;
  const hasSlides = page.content.inputs.length > 1;
  const isAnnounced = hasSlides && !(timeline.isSlideshowRunning && !settings.paused);
  return {
    list: listOf(state),
    areInRow: hasSlides && page.size.height < STACKED_BUTTONS_HEIGHT,
    announcement: isAnnounced ? nameOf(state) : undefined,
  };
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

export function template(
  { list, areInRow, announcement }: Buttons,
  onPress: (part: Button['part']) => void,
): TemplateResult {
  return html`<div class=${areInRow ? 'buttons row' : 'buttons'}>
      ${list.map((each) => button(each, onPress))}
    </div>
    ${announcement === undefined ? nothing : html`<div class="status" aria-live="polite">${announcement}</div>`}`;
}

export const styles = css`
  .buttons {
    display: contents;
  }
  .status {
    position: absolute;
    inset: 0;
    overflow: hidden;
    clip-path: inset(50%);
  }
  button {
    position: absolute;
    inset: auto 8px 8px auto;
    width: 36px;
    height: 36px;
    padding: 11px;
    border: 1px solid #fff8;
    border-radius: 50%;
    color: #fff;
    background: #000a;
    cursor: pointer;
  }
  button::before {
    content: '';
    display: block;
    height: 12px;
    border: solid;
    border-width: 0 4px;
  }
  .paused::before {
    border-width: 0 0 0 12px;
    clip-path: polygon(15% 0, 100% 50%, 15% 100%);
  }
  [part='previous'] {
    inset: calc(50% - 18px) auto auto 8px;
    scale: -1 1;
  }
  [part='next'] {
    inset: calc(50% - 18px) 8px auto auto;
  }
  :is([part='previous'], [part='next'])::before {
    border-width: 0 0 0 12px;
    clip-path: polygon(15% 10%, 35% -10%, 95% 50%, 35% 110%, 15% 90%, 55% 50%);
  }
  /* In a low box the three buttons share one row, and shrink if that is narrow too. */
  .row button {
    inset-block: 0;
    margin-block: auto;
    width: min(36px, 30%);
    height: auto;
    aspect-ratio: 1;
    padding: 0;
  }
  .row button::before {
    box-sizing: border-box;
    margin: auto;
    width: 12px;
  }
  .row [part='previous'] {
    left: min(8px, 2%);
  }
  .row [part='next'] {
    right: min(8px, 2%);
  }
  .row [part='control'] {
    inset-inline: 0;
    margin-inline: auto;
  }
  @media print {
    button {
      display: none;
    }
  }
`;
