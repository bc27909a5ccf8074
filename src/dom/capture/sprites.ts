// A capture is drawn as an SVG image, which may load no other file. So icons from a sprite are copied into it.

const SVG = 'http://www.w3.org/2000/svg';

async function fetchSprite(url: string): Promise<Document> {
  const response = await fetch(url, { mode: 'same-origin', cache: 'force-cache' });
  const sprite = new DOMParser().parseFromString(await response.text(), 'image/svg+xml');
  // A browser runs no script of a sprite's. The library puts its copy in the page for a moment, where these would run.
  for (const element of sprite.querySelectorAll('*')) {
    if (element.namespaceURI !== SVG || element.matches('script, foreignObject')) element.remove();
    for (const name of element.getAttributeNames()) if (/^on/i.test(name)) element.removeAttribute(name);
  }
  return sprite;
}

/** The element with this id, and those that it refers to in turn, such as gradients. */
function partsOf(sprite: Document, id: string): Set<Element> {
  const parts = new Set([sprite.getElementById(id), ...sprite.querySelectorAll('style')]);
  for (const part of parts)
    for (const [, other] of part?.outerHTML.matchAll(/#([\w.:-]+)/g) ?? [])
      parts.add(sprite.getElementById(other));
  parts.delete(null);
  return parts as Set<Element>;
}

export async function inlineSprites(clone: Element): Promise<void> {
  const sprites = new Map<string, Promise<Document | undefined>>();
  const inline = async (use: SVGUseElement, index: number): Promise<void> => {
    const [file, id] = use.href.baseVal.split('#');
    if (!file || !id) return;
    // An icon whose file can't be had doesn't show in the page either.
    if (!sprites.has(file))
      sprites.set(
        file,
        fetchSprite(file).catch(() => undefined),
      );
    const sprite = await sprites.get(file);
    const icon = sprite?.getElementById(decodeURIComponent(id));
    if (!icon) return;
    const definitions = document.createElementNS(SVG, 'defs');
    definitions.append(...[...partsOf(sprite!, icon.id)].map((part) => part.cloneNode(true)));
    // Two sprites may use the same id.
    use.href.baseVal = `#${(definitions.firstElementChild!.id = `sprite-icon-${index}`)}`;
    use.before(definitions);
  };
  await Promise.all([...clone.querySelectorAll('use')].map(inline));
}
