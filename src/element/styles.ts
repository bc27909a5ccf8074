import { css } from '@lit/reactive-element';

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
    border-radius: inherit;
  }
  .frame {
    padding: inherit;
  }
  .box {
    position: relative;
    height: 100%;
    transition: 1ms allow-discrete;
    transition-property: color, font, letter-spacing;
  }
  [role='button'] {
    cursor: pointer;
  }
  [part='poster'],
  ::slotted(:is(img, video, canvas)) {
    position: absolute;
    width: 100% !important;
    height: 100% !important;
    border-radius: inherit;
  }
  ::slotted(*) {
    object-fit: inherit;
  }
  [part='canvas'] {
    pointer-events: none;
  }
  /* Children stay laid out, so that they load and play. */
  .media {
    overflow: hidden;
    opacity: 0;
  }
  .media.poster {
    opacity: 1;
  }
  /* The corners of the box, wherever a transform puts them. */
  i {
    position: absolute;
    top: 0;
    left: 0;
  }
  i:nth-child(2),
  i:nth-child(3) {
    left: 100%;
  }
  i:nth-child(n + 3) {
    top: 100%;
  }
`;
