import { modules } from '../../../custom-elements.json';
import { OBSERVED } from '../../../src/settings/attributes.js';
import { words } from '../../../src/util/setting.js';
import type { Scene } from '../../scene/scene.js';

export interface Attribute {
  name: string;
  fieldName: string;
  description: string;
  /** As JSON. */
  default: string;
  type: { text: string };
  accepts: string;
  options?: string[];
  range?: [number | null, number | null];
}

const declarations = (modules as { declarations: { tagName?: string; attributes?: unknown }[] }[]).flatMap(
  (module) => module.declarations,
);

export const ATTRIBUTES = declarations.find(({ tagName }) => tagName === 'pixel-blocks')!
  .attributes as Attribute[];

export function attributeNamed(name: string): Attribute {
  return ATTRIBUTES.find((attribute) => attribute.name === name)!;
}

/** What the element makes of a text; `undefined` if it would warn of any part of it. */
export function parse(attribute: Attribute, text = ''): unknown {
  if (!text.trim() && attribute.type.text !== 'boolean') return JSON.parse(attribute.default);
  let isClean = true;
  const value = OBSERVED.get(attribute.name)!.setting.parse(text, (_, doubt) => (isClean &&= !!doubt));
  return isClean ? value : undefined;
}

/** The value in force. */
export function valueOf({ settings }: Scene, name: string): unknown {
  const attribute = attributeNamed(name);
  return (name in settings ? parse(attribute, settings[name]) : undefined) ?? JSON.parse(attribute.default);
}

export function isDefault(scene: Scene, name: string): boolean {
  return JSON.stringify(valueOf(scene, name)) === attributeNamed(name).default;
}

/** A length that is given in CSS pixels, where a number would be a share of the picture's longer side. */
export function isInPixels(value: unknown): value is `${number}px` {
  return typeof value === 'string' && value.endsWith('px');
}

export function effectsOf(scene: Scene): string[] {
  return words(`${valueOf(scene, 'effect')}`).filter((word) => word !== 'none');
}
