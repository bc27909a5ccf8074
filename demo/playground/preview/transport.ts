// The row under the preview. What it does is not part of the scene.
import type { PixelBlocks } from 'pixel-blocks';
import type { Scene } from '../../scene/scene.js';
import { isDefault, valueOf } from '../state/manifest.js';
import { sayBriefly } from '../notice.js';
import { isTimed, ownersOf, TIMELINE_SETTINGS, timelineOf } from '../state/relevance.js';
import type { Store } from '../state/store.js';

const STATS_MS = 500;
const BACKEND_NAMES = { webgpu: 'WebGPU', webgl2: 'WebGL2' };
const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');

function showStats(output: HTMLElement, element: PixelBlocks): void {
  let before = { frames: 0, columns: 0, time: performance.now() };
  element.addEventListener('qualitychange', ({ detail }) => {
    if (detail.columns < before.columns)
      sayBriefly('This device gets fewer blocks, to keep up. Set quality to full to stop that.');
  });
  setInterval(() => {
    const { stats, currentBackend } = element;
    const now = { ...stats, time: performance.now() };
    const rate = Math.round((1000 * (now.frames - before.frames)) / (now.time - before.time));
    before = now;
    output.textContent =
      currentBackend === 'none'
        ? 'No blocks'
        : `${stats.blocks.toLocaleString('en')}\u00a0blocks · ${rate ? `${rate}\u00a0fps` : 'at\u00a0rest'} · ${BACKEND_NAMES[currentBackend]}`;
  }, STATS_MS);
}

/** The parts of a scene whose change can't be seen once the timeline, or a fall, has ended. */
function replayKey(scene: Scene): string {
  const settings = Object.entries(scene.settings).filter(
    ([name]) => name === 'effect' || TIMELINE_SETTINGS.includes(name) || ownersOf(name).some(isTimed),
  );
  return JSON.stringify([settings, isDefault(scene, 'transition') && [scene.sources, scene.settings.text]]);
}

function replayOnChange(element: PixelBlocks, store: Store): void {
  let before: string | undefined;
  store.subscribe(() => {
    const { scene } = store;
    const key = replayKey(scene);
    if (before && key !== before) {
      element.reset();
      element.paused = !!valueOf(scene, 'paused');
      if (!isDefault(scene, 'progress')) element.progress = Number(valueOf(scene, 'progress'));
    }
    before = key;
  });
}

export function showTransport(element: PixelBlocks, store: Store): void {
  const button = document.querySelector<HTMLElement>('#pause')!;
  const timeline = document.querySelector<HTMLInputElement>('#timeline')!;
  const isStill = (): boolean => element.motion === 'auto' && reducedMotion.matches;
  /** No run of the timeline is under way, so the clock alone would move nothing. */
  let needsRun = false;
  /** The timeline has ended, and nothing else moves. */
  let isOver = false;
  const isStopped = (): boolean => element.paused || isStill() || isOver;
  const showState = (): void => {
    button.classList.toggle('is-paused', isStopped());
    button.title = isStopped() ? 'Play' : 'Pause';
    button.setAttribute('aria-label', button.title);
  };
  const play = (): void => {
    // Pressing play is asking for motion.
    if (isStill()) element.motion = 'always';
    if (!timeline.hidden && (needsRun || isOver || element.trigger !== 'visible')) element.play();
    element.paused = needsRun = isOver = false;
    showState();
  };
  const followProgress = (): void => {
    if (!timeline.hidden) timeline.valueAsNumber = element.progress;
    if (isOver && element.progress < 1) {
      isOver = false;
      showState();
    }
    requestAnimationFrame(followProgress);
  };

  button.addEventListener('click', () => (isStopped() ? play() : element.pause()));
  document.querySelector('#replay')!.addEventListener('click', () => {
    element.reset();
    play();
  });
  timeline.addEventListener('input', () => {
    element.progress = timeline.valueAsNumber;
    element.pause();
    needsRun = true;
  });
  element.addEventListener('settle', () => {
    isOver = !timeline.hidden && element.progress === 1;
    showState();
  });
  store.subscribe(() => (timeline.hidden = !timelineOf(store.scene).seconds));
  new MutationObserver(showState).observe(element, { attributeFilter: ['paused', 'motion'] });
  reducedMotion.addEventListener('change', showState);
  showState();
  followProgress();
  replayOnChange(element, store);
  showStats(document.querySelector('#stats')!, element);
}
