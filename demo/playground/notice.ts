// Messages over the preview. A lasting one stays until it is dismissed, or its topic has news.
import { html, render } from 'lit';
import { icon } from './icons.js';

type Topic = 'link' | 'source' | 'storage' | 'preview' | 'output';

const BRIEF_MS = 4000;
const lasting = new Map<Topic, string>();
let brief = '';
let timer = 0;

function draw(): void {
  const notices = [...lasting].map(
    ([topic, message]) =>
      html`<div class="notice">
        <p>${message}</p>
        <button class="icon" aria-label="Dismiss" @click=${() => say(topic, '')}>${icon('close')}</button>
      </div>`,
  );
  render(
    [notices, brief && html`<p class="notice brief">${brief}</p>`],
    document.querySelector<HTMLElement>('#notices')!,
  );
}

/** An empty message withdraws the last one of its topic. */
export function say(topic: Topic, message: string): void {
  if (message) lasting.set(topic, message);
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
