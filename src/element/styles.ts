import { css } from 'lit';

export const styles = css`
  :host {
    display: inline-block;
    /* As a block or in a grid, an image keeps its own width. */
    width: fit-content;
    /* WebKit's own word. There, fit-content doesn't follow a CSS height through the ratio. */
    width: intrinsic;
    max-width: 100%;
    writing-mode: horizontal-tb;
    /* Makes the bleed mere ink, which takes no space and makes no scrollbar. */
    contain: layout;
    object-fit: contain;
  }
  :host([hidden]) {
    display: none;
  }
  /* Gives the element a natural width that can shrink, as an image's can. */
  svg {
    display: block;
    max-width: 100%;
  }
  .frame,
  .media,
  .picture,
  [part='canvas'] {
    position: absolute;
    inset: 0;
  }
  div {
    /* The page's own would be inherited, and the template's line breaks would then take space. */
    white-space: normal;
  }
  .flow,
  .anchor {
    display: contents;
  }
  .anchor,
  .frame {
    padding: inherit;
  }
  .anchor {
    height: inherit;
    max-height: inherit;
  }
  .frame {
    writing-mode: horizontal-tb;
  }
  .anchor,
  .frame,
  .box,
  .media,
  .media slot,
  .media ::slotted(*) {
    object-fit: inherit;
    object-position: inherit;
  }
  .media,
  .picture,
  [part='poster'] {
    border-radius: inherit;
  }
  /* A brief transition is the only way to hear that the page's CSS has changed. */
  .sensor {
    scale: 0;
    visibility: hidden;
    padding: inherit;
    border-radius: inherit;
    background-image: inherit;
    text-decoration: inherit;
    object-fit: inherit;
    object-position: inherit;
    transition-duration: 1ms;
    transition-behavior: allow-discrete;
    transition-property:
      color,
      font,
      letter-spacing,
      word-spacing,
      text-align,
      text-transform,
      text-shadow,
      text-decoration,
      -webkit-text-stroke,
      -webkit-text-fill-color,
      background-image,
      image-rendering,
      object-fit,
      object-position,
      border-radius,
      padding;
  }
  .copy {
    position: absolute;
    width: max-content;
    min-width: min-content;
    height: max-content;
    visibility: hidden;
    white-space: pre-wrap;
    text-indent: 0;
  }
  .box {
    position: relative;
    height: 100%;
  }
  .orbits {
    cursor: grab;
    user-select: none;
  }
  [role='button'] {
    cursor: pointer;
  }
  [part='poster'],
  .media ::slotted(:is(img, video, canvas)) {
    position: absolute;
    inset: 0;
    box-sizing: border-box;
    margin: 0 !important;
    width: 100% !important;
    height: 100% !important;
  }
  /* A lazy slide that has no box is fetched only when we ask for it. */
  .media ::slotted(:is(img, picture):not(:first-of-type)) {
    display: none;
  }
  .status {
    position: absolute;
    inset: 0;
    overflow: hidden;
    clip-path: inset(50%);
  }
  [part='canvas'] {
    pointer-events: none;
    image-rendering: auto;
  }
  /* Children stay laid out, so that they load and play. */
  .media {
    overflow: hidden;
    opacity: 0;
  }
  .media.poster {
    opacity: 1;
  }
  /* These tell where the corners of the box are, wherever a transform puts them. */
  i {
    position: absolute;
    top: 0;
    left: 0;
  }
  .right {
    left: 100%;
  }
  .bottom {
    top: 100%;
  }
  .colors i {
    forced-color-adjust: none;
    transition: background-color 1ms;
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
  @media print {
    button {
      display: none;
    }
  }
  @media not print {
    .paper {
      display: none;
    }
  }
`;

const overlay = css`
  svg,
  [part='alt'] {
    display: none;
  }
  /* It takes no space, and what reaches beyond it is mere ink. */
  .anchor {
    display: inline;
    position: absolute;
    inset: auto;
    width: 0;
    height: 0;
    margin: 0;
    padding: 0;
    border: 0;
    overflow: visible;
    contain: layout;
    pointer-events: none;
  }
  .frame {
    inset: auto;
    box-sizing: border-box;
    padding: 0;
    border: 0 solid transparent;
  }
  button,
  .orbits {
    pointer-events: auto;
  }
`;

/** The element is then no box at all, and passes on what a theme lets images inherit. */
export const overImage = css`
  ${overlay}
  :host,
  .flow,
  slot {
    display: contents !important;
    width: inherit;
    height: inherit;
    max-width: inherit;
    max-height: inherit;
    border-radius: inherit;
    object-fit: inherit;
    writing-mode: inherit;
  }
`;

/** The element is then like a `<span>`. Covered letters can still be clicked, selected and found. */
export const overText = css`
  ${overlay}
  :host {
    display: inline;
    width: auto;
    max-width: none;
    writing-mode: inherit;
    contain: none;
  }
  .flow {
    display: inline;
  }
  .covered {
    opacity: 0;
  }
`;
