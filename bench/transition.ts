// Times transfer() as a visitor meets it: on the page's own clock, after preload().
import type * as Dom from '../src/dom/index.js';
import { loadLightScript } from './contenders/element.js';
import { lakeUrl } from './contenders/page.js';
import { median, sleep } from './timing.js';
import type { Figures, TransitionSpec } from './types.js';

const WINDOW = { width: 1440, height: 900 };
const RUNS = 5;
const SECONDS = 1.2;
const CARD = `<article style="float:left;width:300px;margin:20px;background:#fff;border-radius:12px">
  <img src="${lakeUrl}" width="300" height="170" alt=""><h3>A week by the lake</h3><p>Boats, walks and a long dinner.</p></article>`;
/** A window holds this many cards. */
const CARDS_A_WINDOW = 12;

const nextFrame = (): Promise<number> => new Promise(requestAnimationFrame);

/** The times of the frames that the browser shows until a promise settles. */
async function framesDuring(work: Promise<unknown>): Promise<number[]> {
  const times = [];
  let isDone = false;
  work.finally(() => (isDone = true));
  while (!isDone) times.push(await nextFrame());
  return times;
}

function meanGap(times: number[]): number {
  return (times.at(-1)! - times[0]) / (times.length - 1);
}

function startFlight({ transfer }: typeof Dom, run: number, options: Dom.TransferOptions): Dom.Handle {
  const [from, to] = run % 2 ? [...document.images].reverse() : document.images;
  return transfer(from, to, options);
}

/** Every cell of the window changes. */
function startPageChange({ transfer }: typeof Dom, run: number, options: Dom.TransferOptions): Dom.Handle {
  const main = document.querySelector('main')!;
  const change = (): void => {
    Object.assign(main.style, { background: run % 2 ? '#eee' : '#234', direction: run % 2 ? 'ltr' : 'rtl' });
  };
  return transfer(main, change, options);
}

/** `ms` runs from the call until the browser has shown the first frame of blocks. */
export async function timeTransition({ backend, windows }: TransitionSpec): Promise<Figures> {
  Object.assign((frameElement as HTMLElement).style, {
    width: `${WINDOW.width}px`,
    height: `${WINDOW.height}px`,
  });
  document.body.innerHTML = windows
    ? `<main style="display:flow-root;background:#eee">${CARD.repeat(CARDS_A_WINDOW * windows)}</main>`
    : `<img src="${lakeUrl}" width="240" height="150" alt=""><img src="${lakeUrl}" width="960" height="600" alt="">`;
  await Promise.all([...document.images].map((image) => image.decode()));
  await loadLightScript();
  const dom = customElements.get('pixel-blocks') as unknown as typeof Dom;
  const options = { backend, duration: SECONDS, quality: 'full', motion: 'always' } as const;
  await dom.preload(options);
  const displayMs = meanGap(await framesDuring(sleep(500)));

  const [runsMs, framesMs] = [[], []] as number[][];
  for (let run = 0; run < RUNS; run++) {
    await sleep(200);
    const started = performance.now();
    const handle = (windows ? startPageChange : startFlight)(dom, run, options);
    // The progress changes in a frame, so the next task comes once the browser has rendered that.
    while (!handle.progress) await sleep();
    if (handle.progress === 1) throw new Error('The call went without blocks.');
    runsMs.push(performance.now() - started);
    framesMs.push(meanGap(await framesDuring(handle)));
  }
  return { ms: median(runsMs), runsMs, frameMs: median(framesMs), displayMs };
}
