// Messages over the preview. A lasting one stays until it is dismissed, or its topic has news.
import { html, render } from 'lit';
import { icon } from './icons.js';

type Topic = 'link' | 'source' | 'storage' | 'preview' | 'output';

/** A button beside a message. */
export interface Offer {
  label: string;
  accept(): unknown;
}

const BRIEF_MS = 4000;
const lasting = new Map<Topic, { message: string; offer?: Offer }>();
let brief = '';
let timer = 0;

function draw(): void {
  const notices = [...lasting].map(
    ([topic, { message, offer }]) =>
      html`<div class="notice">
        <p>${message}</p>
        ${offer && html`<button class="offer" @click=${offer.accept}>${offer.label}</button>`}
        <button class="icon" aria-label="Dismiss" @click=${() => say(topic, '')}>${icon('close')}</button>
      </div>`,
  );
  render(
    [notices, brief && html`<p class="notice brief">${brief}</p>`],
    document.querySelector<HTMLElement>('#notices')!,
  );
}

/** An empty message withdraws the last one of its topic. */
export function say(topic: Topic, message: string, offer?: Offer): void {
  if (message) lasting.set(topic, { message, offer });
  else lasting.delete(topic);
  draw();
}

/** For work that is under way. The next such message, or an empty one, takes its place. */
export function sayMeanwhile(message: string): void {
  clearTimeout(timer);
  brief = message;
  draw();
}

export function sayBriefly(message: string): void {
  sayMeanwhile(message);
  timer = window.setTimeout(sayMeanwhile, BRIEF_MS, '');
}
