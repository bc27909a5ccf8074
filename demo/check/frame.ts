// Draws one case out of sight, and judges its frame.
import type { Backend } from './backends.js';
import type { Case } from './cases.js';
import { expectedUrlOf, FRAME, WRONG_SHARE_TOLERANCE, wrongShareOf } from './compare.js';
import { withDeadline } from './deadline.js';
import type { Result } from './report.js';
import { withElement } from './trial.js';

/** With these, a frame depends on neither the device's speed nor its screen. */
const STEPPED = {
  paused: '',
  trigger: 'manual',
  quality: 'full',
  rest: 'blocks',
  fit: 'cover',
  look: 'photo',
  grid: '24',
};

export async function checkFrame(
  { name, attributes, pictures, act }: Case,
  backend: Backend,
  signal: AbortSignal,
): Promise<Result> {
  const size = { width: `${FRAME.width / devicePixelRatio}`, height: `${FRAME.height / devicePixelRatio}` };
  const parent = document.querySelector('.offstage')!;
  const trial = { backend, parent, attributes: { ...STEPPED, ...size, ...attributes }, pictures, signal };
  const frame = await withElement(trial, (element) => act(element).then(() => element.toBlob()));
  if (!frame) throw new Error('It gave no frame.');
  const [drawn, expected] = [URL.createObjectURL(frame), expectedUrlOf(name)];
  if (!expected) return { name, verdict: 'failed', detail: 'The site has no expected frame for it.', drawn };
  const share = await withDeadline(wrongShareOf(drawn, expected), signal);
  const verdict = share <= WRONG_SHARE_TOLERANCE ? 'passed' : 'failed';
  return { name, verdict, detail: `${(100 * share).toFixed(1)}% differs.`, drawn, expected };
}
