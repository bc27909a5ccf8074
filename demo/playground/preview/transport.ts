// The row under the preview. What it does is not part of the scene.
import type { PixelBlocks } from 'pixel-blocks';
import { choosePause, followPause, pauseChoice } from '../../pause.js';
import { guessKind, type Scene } from '../../scene/scene.js';
import { isDefault, valueOf } from '../state/manifest.js';
import { sayBriefly } from '../notice.js';
import { isTimed, ownersOf, TIMELINE_SETTINGS, timelineOf } from '../state/relevance.js';
import type { Store } from '../state/store.js';
import { freeze, loadAfresh, rewind } from './commands.js';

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

/** The parts of a scene that make it another animation. */
function animationKey(scene: Scene): string {
  const { sources, settings } = scene;
  return JSON.stringify([settings.effect, isDefault(scene, 'transition') && [sources, settings.text]]);
}

/** The settings whose change can't be seen once the timeline, or a fall, has ended. */
function tuningKey({ settings }: Scene): string {
  return JSON.stringify(
    Object.entries(settings).filter(
      ([name]) => TIMELINE_SETTINGS.includes(name) || ownersOf(name).some(isTimed),
    ),
  );
}

function replayOnChange(element: PixelBlocks, store: Store): void {
  let before = store.scene;
  store.subscribe(() => {
    const { scene } = store;
    // A paused frame stays, so that it can be tuned.
    const isTuned = !element.paused && tuningKey(scene) !== tuningKey(before);
    if (isTuned || animationKey(scene) !== animationKey(before)) {
      rewind(element);
      element.paused = !!valueOf(scene, 'paused') || !!pauseChoice();
      if (!isDefault(scene, 'progress')) element.progress = Number(valueOf(scene, 'progress'));
    }
    before = scene;
  });
}

/** A video keeps its own time, which `reset()` leaves alone. */
async function restartVideos(element: PixelBlocks, { sources }: Scene): Promise<void> {
  for (const video of element.querySelectorAll('video')) video.currentTime = 0;
  if (sources.length === 1 && guessKind(sources[0]) === 'video') await loadAfresh(element);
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
    if (pauseChoice()) choosePause(false);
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

  button.addEventListener('click', () => (isStopped() ? play() : freeze(element)));
  document.querySelector('#replay')!.addEventListener('click', async () => {
    await restartVideos(element, store.scene);
    rewind(element);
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
  followPause((isPaused) => {
    element.paused = isPaused;
    // A picture that has yet to build itself must show whole, not stopped at its start.
    element.motion = isPaused || valueOf(store.scene, 'motion') === 'never' ? 'never' : 'always';
  });
  store.subscribe(() => (timeline.hidden = !timelineOf(store.scene).seconds));
  new MutationObserver(showState).observe(element, { attributeFilter: ['paused', 'motion'] });
  reducedMotion.addEventListener('change', showState);
  showState();
  followProgress();
  replayOnChange(element, store);
  showStats(document.querySelector('#stats')!, element);
}
