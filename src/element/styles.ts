import { css } from 'lit';

export const styles = css`
  :host {
    display: inline-block;
    /* As a block or in a grid, an image keeps its own width. */
    width: fit-content;
    /* Only WebKit knows this keyword. Its fit-content doesn't follow a CSS height through the ratio. */
    width: intrinsic;
    max-width: 100%;
    writing-mode: horizontal-tb;
    /* With this, the part of the canvas outside the box takes no space and makes no scrollbar. */
    contain: layout;
    object-fit: contain;
  }
  :host([hidden]) {
    display: none;
  }
  /* This gives the element a natural width that can shrink, as an image's can. */
  svg {
    display: block;
    max-width: 100%;
  }
  .frame,
  .box > div {
    position: absolute;
    inset: 0;
  }
  div {
    /* The page's own value would be inherited, and the template's line breaks would then take space. */
    white-space: normal;
  }
  .flow,
  .anchor {
    display: contents;
  }
  .anchor {
    padding: inherit;
    height: inherit;
    max-height: inherit;
  }
  .frame {
    writing-mode: horizontal-tb;
  }
  .anchor,
  .frame,
  .box,
  .children,
  .children slot,
  .children ::slotted(*) {
    object-fit: inherit;
    object-position: inherit;
  }
  .picture,
  .picture > *,
  .label {
    border-radius: inherit;
  }
  /* A brief transition is the only way to hear that the page's CSS has changed. */
  .sensor {
    scale: 0;
    forced-color-adjust: none;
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
      color-scheme,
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
    isolation: isolate;
  }
  .picture > *,
  .children ::slotted(:is(img, video, canvas)) {
    display: block !important;
    position: absolute !important;
    inset: 0 !important;
    width: 100% !important;
    height: 100% !important;
    min-width: 0 !important;
    min-height: 0 !important;
    max-width: none !important;
    max-height: none !important;
    margin: 0 !important;
    padding: 0 !important;
    border: 0 !important;
  }
  /* Words beside a poster are for browsers that don't run the script. */
  .children {
    -webkit-text-fill-color: transparent;
  }
  .words {
    -webkit-text-fill-color: currentcolor;
    text-align: center;
  }
  /* A picture that is clear still loads, plays and takes clicks. */
  .clear,
  .picture > :not([part]) {
    opacity: 0;
  }
  .absent {
    visibility: hidden;
  }
  .raised {
    z-index: 1;
  }
  .label {
    pointer-events: none;
  }
  i {
    position: absolute;
    top: 0;
    left: 0;
  }
`;

const overlay = css`
  svg,
  [part='alt'] {
    display: none;
  }
  /* It takes no space, and what reaches beyond it makes no scrollbar. */
  .anchor {
    display: inline;
    position: absolute;
    inset: auto;
    width: 0;
    height: 0;
    margin: 0;
    padding: 0;
    border: 0;
    contain: layout;
    pointer-events: none;
  }
  .frame,
  .stand-in {
    position: absolute;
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

/** Beside a marked image the element has no box, and no rule of the page can give it one. */
export const overImage = css`
  ${overlay}
  :host {
    all: unset !important;
    display: contents !important;
  }
  :host::before,
  :host::after {
    content: none !important;
  }
  .sensor,
  .copy:empty {
    display: none;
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
`;
