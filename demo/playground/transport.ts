// The row under the preview. What it does is not part of the scene.
import type { PixelBlocks } from 'pixel-blocks';
import { timelineSeconds } from './relevance.js';
import type { Store } from './store.js';

const STATS_MS = 500;
const BACKEND_NAMES = { webgpu: 'WebGPU', webgl2: 'WebGL2' };
const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');

function showStats(output: HTMLElement, element: PixelBlocks): void {
  let before = { frames: 0, time: performance.now() };
  setInterval(() => {
    const { stats, currentBackend } = element;
    const now = { frames: stats.frames, time: performance.now() };
    const rate = Math.round((1000 * (now.frames - before.frames)) / (now.time - before.time));
    before = now;
    output.textContent =
      currentBackend === 'none'
        ? 'No blocks'
        : `${stats.blocks.toLocaleString('en')}\u00a0blocks · ${rate ? `${rate}\u00a0fps` : 'at\u00a0rest'} · ${BACKEND_NAMES[currentBackend]}`;
  }, STATS_MS);
}

function swapBackdrop(stage: HTMLElement): void {
  const isDark = stage.style.colorScheme
    ? stage.style.colorScheme === 'dark'
    : matchMedia('(prefers-color-scheme: dark)').matches;
  stage.style.colorScheme = isDark ? 'light' : 'dark';
}

export function showTransport(element: PixelBlocks, store: Store): void {
  const button = document.querySelector<HTMLElement>('#pause')!;
  const timeline = document.querySelector<HTMLInputElement>('#timeline')!;
  const isStill = (): boolean => element.motion === 'auto' && reducedMotion.matches;
  const play = (): void => {
    // Pressing play is asking for motion.
    if (isStill()) element.motion = 'always';
    element.paused = false;
  };
  const showState = (): void => {
    const isStopped = button.classList.toggle('is-paused', element.paused || isStill());
    button.ariaLabel = button.title = isStopped ? 'Play' : 'Pause';
  };
  const followProgress = (): void => {
    if (!timeline.hidden) timeline.valueAsNumber = element.progress;
    requestAnimationFrame(followProgress);
  };

  button.addEventListener('click', () => (element.paused || isStill() ? play() : element.pause()));
  document.querySelector('#replay')!.addEventListener('click', () => {
    play();
    element.reset();
    if (element.trigger === 'manual') element.play();
  });
  document.querySelector('#backdrop')!.addEventListener('click', () => swapBackdrop(element.parentElement!));
  timeline.addEventListener('input', () => {
    element.progress = timeline.valueAsNumber;
    element.pause();
  });
  store.subscribe(() => (timeline.hidden = !timelineSeconds(store.scene)));
  new MutationObserver(showState).observe(element, { attributeFilter: ['paused', 'motion'] });
  reducedMotion.addEventListener('change', showState);
  showState();
  followProgress();
  showStats(document.querySelector('#stats')!, element);
}
