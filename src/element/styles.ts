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
    border-radius: inherit;
  }
  .frame {
    padding: inherit;
  }
  .box {
    position: relative;
    height: 100%;
    transition: 1ms allow-discrete;
    transition-property: color, font, letter-spacing, image-rendering;
  }
  .orbits {
    cursor: grab;
    user-select: none;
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
  /* A lazy slide that has no box is fetched only when we ask for it. */
  ::slotted(:is(img, picture):not(:first-of-type)) {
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
`;
