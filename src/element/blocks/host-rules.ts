// The host's CSS that depends on its blocks.
import { readsInput } from '../../playback/effects-in-force.js';
import { contained } from '../../util/geometry.js';
import type { State } from '../state.js';

/** An inline box stands on the baseline with its bottom edge, so a text is lowered until its letters stand there. */
function baselineRuleOf({ page: { content, size, padding }, report: { sizedBy } }: State): string {
  if (content.kind !== 'text' || sizedBy?.descent === undefined || !size.height) return '';
  const { height } = contained(size, sizedBy.width / sizedBy.height);
  const below = (sizedBy.descent * height) / sizedBy.height + (size.height - height) / 2 + padding[2];
  return `vertical-align:${-below.toFixed(1)}px`;
}

export function hostRulesOf(state: State): string {
  const { settings, inForce, page, erased } = state;
  const followsFinger =
    readsInput(inForce, 'pointers') || (settings.controls && page.content.inputs.length > 1);
  return [
    baselineRuleOf(state),
    // A sideways finger moves the blocks, while the page still scrolls and zooms.
    settings.orbit || (followsFinger && !page.scrollsSideways) ? 'touch-action:pan-y pinch-zoom' : '',
    // What a scratch card has uncovered must take clicks.
    erased === 1 ? 'pointer-events:none' : '',
  ].join(';');
}
