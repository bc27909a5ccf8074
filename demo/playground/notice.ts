const BRIEF_MS = 3000;

const notice = document.querySelector('#notice')!;
let timer = 0;

/** Stays over the preview until the next message, or the next change of the scene. */
export function say(message: string): void {
  clearTimeout(timer);
  notice.textContent = message;
}

export function sayBriefly(message: string): void {
  say(message);
  timer = window.setTimeout(say, BRIEF_MS, '');
}
