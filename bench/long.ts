// Scrolls through a long page. It is not a case in a frame, because a frame hides what is near the viewport.
import photoUrl from '../demo/public/art/photo.jpg?url';
import { createElement, loadScript } from './contenders/element.js';
import { againstFrom, numberFrom, report } from './query.js';

const SIZE = { width: 400, height: 250 };
const SCROLL_MS = 8000;
const GIVE_UP_MS = 60_000;
const SHOWN = ['img', 'webgpu', 'webgl2'];

const nextFrame = (): Promise<number> => new Promise(requestAnimationFrame);

function createPicture(show: string, index: number): HTMLElement {
  // A URL of its own, so that nothing is fetched or decoded once for all.
  const src = `${photoUrl}?${index}`;
  if (show === 'img') return Object.assign(new Image(), { loading: 'lazy', ...SIZE, src });
  return createElement({ ...SIZE, src, backend: show });
}

/** Reading `ready` would start a load. */
const hasBlocks = (element: Element): boolean => element.matches(':state(ready)');

function hasPicture(element: Element): boolean {
  if (element instanceof HTMLImageElement) return element.complete && element.naturalWidth > 0;
  if (element instanceof HTMLCanvasElement) return element.width > 0;
  const poster = element.shadowRoot?.querySelector('[part~=poster]');
  return hasBlocks(element) || (!!poster?.checkVisibility() && hasPicture(poster));
}

function isOnScreen(element: Element): boolean {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

/** Returns when the scroll was due to end: a page that stalls gets there late, and that counts. */
async function scrollThrough(): Promise<number> {
  const started = performance.now();
  const distance = document.documentElement.scrollHeight - innerHeight;
  if (distance <= 0) return started;
  for (let share = 0; share < 1;) {
    await nextFrame();
    share = (performance.now() - started) / SCROLL_MS;
    scrollTo(0, distance * share);
  }
  return started + SCROLL_MS;
}

async function measure(query: URLSearchParams): Promise<Record<string, number>> {
  const show = query.get('show') ?? 'webgpu';
  if (!SHOWN.includes(show)) throw new Error(`"show" takes ${SHOWN.join(', ')}, not "${show}".`);
  const length = numberFrom('elements', query.get('elements') ?? '200', 10_000);
  if (show !== 'img') await loadScript(againstFrom(query));
  const pictures = Array.from({ length }, (_, index) => createPicture(show, index));
  document.body.append(...pictures);

  const arrived = await scrollThrough();
  const lastScreen = pictures.filter(isOnScreen);
  async function msUntilAll(have: (element: Element) => boolean): Promise<number> {
    while (!lastScreen.every(have)) {
      if (performance.now() - arrived > GIVE_UP_MS)
        throw new Error(`The last screen was not drawn in ${GIVE_UP_MS / 1000} s.`);
      await nextFrame();
    }
    return Math.round(performance.now() - arrived);
  }
  const pictureMs = await msUntilAll(hasPicture);
  if (show === 'img') return { pictureMs };

  const blocksMs = await msUntilAll(hasBlocks);
  const { currentBackend } =
    document.querySelector<HTMLElementTagNameMap['pixel-blocks']>('body > :last-child')!;
  if (currentBackend !== show) throw new Error(`Got ${currentBackend} for ${show}.`);
  return { pictureMs, blocksMs };
}

try {
  const figures = JSON.stringify(await measure(new URLSearchParams(location.search)));
  document.title = figures;
  await report('/log', figures);
  await report('/done', '');
} catch (error) {
  document.title = String(error);
  await report('/done', String(error));
}
