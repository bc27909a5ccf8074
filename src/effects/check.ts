// Checks an effect's definition when it is made, so that the error's stack points to the code that made it.
import type { EffectKind } from '../core/link.js';
import type { Effect } from './effect.js';

const SHADER_FORMAT = 1;
/** The uniform buffer has room for this many values for each effect. */
const MAX_UNIFORMS = 15;
/** A shader of each kind needs one of these functions. */
const HOOKS: Record<EffectKind, string[]> = {
  leaving: ['displace'],
  arriving: ['travel'],
  changing: ['travel'],
  waiting: [],
  live: ['displace'],
  force: ['push', 'integrate'],
};
/** The members of `Uniforms` that the element fills by itself. */
const FILLED = ['progress', 'opening', 'weight', 'phase', 'seconds', 'sweep', 'originX', 'originY'];

function faultOf({ name, kind, shader, settings = {}, uniforms, data }: Effect): string | undefined {
  if (typeof name !== 'string' || !/^[a-z][a-z\d]*(-[a-z\d]+)*$/.test(name) || name === 'none')
    return 'needs a name of lower-case letters, digits and hyphens, other than "none"';
  if (!Object.hasOwn(HOOKS, kind)) return `needs a kind: one of ${Object.keys(HOOKS).join(', ')}`;
  if (kind === 'waiting') return;
  if (shader?.format !== SHADER_FORMAT)
    return 'needs a translated shader. Import the .wgsl file through pixel-blocks/vite, or run "npx pixel-blocks" on it';
  if (!HOOKS[kind].some((hook) => shader.hooks.includes(hook)))
    return `is of the kind ${kind}, so its shader needs the function ${HOOKS[kind].join(' or ')}`;
  // Those of our own shaders come later, with their code.
  const members = shader.uniforms ?? [];
  if (members.length > MAX_UNIFORMS) return `has more than ${MAX_UNIFORMS} members in Uniforms`;
  const unfilled = members.find((member) => !(member in settings) && !FILLED.includes(member));
  if (unfilled && !uniforms && !data) return `has no setting for the member "${unfilled}" of its Uniforms`;
}

export function refuse(effect: Effect, fault: string): never {
  throw new TypeError(`<pixel-blocks> The effect "${effect?.name}" ${fault}.`);
}

export function checkEffect(effect: Effect): void {
  const fault = faultOf(effect ?? {});
  if (fault) refuse(effect, fault);
}
