// The colour behind the preview, the presets and what is saved. Until the visitor chooses one, it follows the
// theme, unless that would hide the picture.
import { createContext } from '../../../src/util/canvas.js';
import { nameOf, type Scene } from '../../scene/scene.js';
import { offstage, rehearse } from '../offstage.js';
import { bare, withSettings } from '../state/edits.js';
import { isSameScene, type Store } from '../state/store.js';

const SIDE = 48;
const QUIET_MS = 200;
/** Of 255. A pixel beyond one of these is lost on the backdrop at that end. */
const [DARK, LIGHT] = [64, 216];
/** The share of a picture that must be clear for it to be a cut-out, and the share of a cut-out that may be lost. */
const [CLEAR_SHARE, LOST_SHARE] = [0.05, 0.25];

async function pixelsOf(scene: Scene): Promise<Uint8ClampedArray | undefined> {
  const [source] = scene.sources;
  // A JPEG has no clear parts.
  if (source && /\.jpe?g$/i.test(nameOf(source)) && !scene.settings['key-color']) return;
  const plain = withSettings(scene, { effect: 'none', width: `${4 * SIDE}`, shadow: '0' });
  const picture = await offstage(async (element) => (await rehearse(element, plain)) && element.toBlob());
  if (!picture) return;
  const context = createContext(SIDE, SIDE, true);
  context.imageSmoothingEnabled = false;
  context.drawImage(await createImageBitmap(picture), 0, 0, SIDE, SIDE);
  return context.getImageData(0, 0, SIDE, SIDE).data;
}

/** Empty if either will do. A picture that fills its box shows on any backdrop. */
function backdropFor(pixels: Uint8ClampedArray): string {
  const shades: number[] = [];
  for (let at = 0; at < pixels.length; at += 4)
    if (pixels[at + 3] > 127) shades.push(0.3 * pixels[at] + 0.59 * pixels[at + 1] + 0.11 * pixels[at + 2]);
  const dark = shades.filter((shade) => shade < DARK).length;
  const light = shades.filter((shade) => shade > LIGHT).length;
  const isCutOut = shades.length < (1 - CLEAR_SHARE) * SIDE * SIDE;
  if (!isCutOut || Math.max(dark, light) <= LOST_SHARE * shades.length) return '';
  return dark > light ? 'light' : 'dark';
}

export function backdropColor(): string {
  return getComputedStyle(document.querySelector('#stage')!).backgroundColor;
}

export function chooseBackdrop(swapButton: HTMLElement, store: Store): void {
  const { dataset } = document.body;
  let judged: Scene | undefined;
  let suited = '';
  let timer = 0;
  const show = (): void => void (dataset.backdrop = store.scene.backdrop ?? suited);
  const judge = async (scene: Scene): Promise<void> => {
    const pixels = await pixelsOf(scene);
    if (scene === judged) suited = pixels ? backdropFor(pixels) : '';
    show();
  };
  store.subscribe(() => {
    show();
    const scene = bare(store.scene);
    if (judged && isSameScene(scene, judged)) return;
    judged = scene;
    clearTimeout(timer);
    timer = window.setTimeout(judge, QUIET_MS, scene);
  });
  swapButton.addEventListener('click', () => {
    const isDark = dataset.backdrop
      ? dataset.backdrop === 'dark'
      : matchMedia('(prefers-color-scheme: dark)').matches;
    store.edit({ ...store.scene, backdrop: isDark ? 'light' : 'dark' });
  });
}
