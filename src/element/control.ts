import { css } from '@lit/reactive-element';
import type { Engine } from './engine.js';

const styles = css`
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
  @media print {
    button {
      display: none;
    }
  }
`;

/** The pause button that `controls` asks for. */
export class Control {
  readonly styles = styles;
  readonly #engine: Engine;
  readonly #button = document.createElement('button');

  constructor(engine: Engine) {
    this.#engine = engine;
    this.#button.part.value = 'control';
    this.#button.onclick = (event) => {
      // The click is the button's alone, not a link's round the element.
      event.preventDefault();
      event.stopPropagation();
      engine.host.toggleAttribute('paused', !engine.settings.paused);
    };
  }

  render(parent: Element): void {
    const { settings, stage, current } = this.#engine;
    const button = this.#button;
    button.setAttribute('aria-label', settings.paused ? settings.playLabel : settings.pauseLabel);
    button.classList.toggle('paused', settings.paused);
    if (!settings.controls || !(stage.status === 'ready' || current?.watch)) button.remove();
    else if (!button.parentNode) parent.append(button);
  }
}
