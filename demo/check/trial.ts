import type { PixelBlocks } from 'pixel-blocks';
import { type Backend, BACKEND_NAMES } from './backends.js';
import { withDeadline } from './deadline.js';

export interface Trial {
  backend: Backend;
  parent: Element;
  attributes: Record<string, string>;
  pictures: string[];
  signal: AbortSignal;
}

/**
 * Puts an element in the page for as long as `work` takes, which starts once there are blocks. It rejects if the
 * element fails, goes to the other back end, or never answers.
 */
export async function withElement<Result>(
  { backend, parent, attributes, pictures, signal }: Trial,
  work: (element: PixelBlocks) => Promise<Result>,
): Promise<Result> {
  const element = document.createElement('pixel-blocks');
  for (const [name, value] of Object.entries({ ...attributes, backend, loading: 'eager', motion: 'always' }))
    element.setAttribute(name, value);
  element.append(...pictures.map((src) => Object.assign(new Image(), { src, alt: '' })));
  const failure = new Promise<never>((_, reject) => {
    for (const type of ['error', 'fallback'] as const)
      element.addEventListener(type, ({ detail }) => reject(new Error(`${detail.code}: ${detail.message}`)));
  });
  const assertBackend = (): void => {
    const { currentBackend } = element;
    if (currentBackend === 'none') throw new Error('No blocks were drawn.');
    if (currentBackend !== backend)
      throw new Error(`${BACKEND_NAMES[currentBackend]} had to draw it instead.`);
  };
  const run = async (): Promise<Result> => {
    // The event that gives the reason comes a moment after the promise.
    if (!(await element.ready)) await new Promise((resolve) => setTimeout(resolve));
    assertBackend();
    const result = await work(element);
    assertBackend();
    return result;
  };
  parent.append(element);
  try {
    return await withDeadline(Promise.race([failure, run()]), signal);
  } finally {
    element.remove();
  }
}
