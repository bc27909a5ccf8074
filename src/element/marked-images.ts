// For editors that strip unknown tags: <img data-pixel-blocks="magnet wave" data-pixel-blocks-grid="200">.
// Each such image is served by an element of its own, which is in the page only while it has something to show.
import { definitions, registryListeners } from '../effects/index.js';
import { NEAR_VIEW } from '../page/visibility.js';
import { allSettings } from '../settings/attributes.js';
import { flag, words } from '../util/setting.js';

const MARK = 'data-pixel-blocks';
/** A copy of the page's markup, as carousels make, may hold such an element. This tells it that it serves nothing. */
export const OVERLAY = `${MARK}-overlay`;
/** The method by which an element is given its image, and told whether that is marked and in a page. */
export const SERVE = Symbol();

export interface ImageServer extends HTMLElement {
  [SERVE](image: HTMLImageElement, isActive: boolean): void;
}
type ServerClass = new () => ImageServer;

const servers = new WeakMap<HTMLImageElement, ImageServer>();
/** The images whose elements are active, each with the observer of its attributes. */
const active = new Map<HTMLImageElement, MutationObserver>();

/** JSX writes `false` as the text "false", which is meant as no mark. */
function isMarked(image: Element): boolean {
  const mark = image.getAttribute(MARK);
  const isOn = mark !== null && flag.parse(mark, () => {});
  return (
    !!isOn &&
    image.localName === 'img' &&
    !(image as HTMLElement).isContentEditable &&
    !image.closest('pixel-blocks')
  );
}

function copySetting(image: Element, name: string, element: Element): void {
  const attribute = name === MARK ? 'effect' : name.slice(MARK.length + 1);
  if (!name.startsWith(MARK) || !allSettings().some((named) => named.attribute === attribute)) return;
  const value = image.getAttribute(name);
  // JSX writes a bare attribute as "true".
  if (value === null || (name === MARK && words(value).join() === 'true')) element.removeAttribute(attribute);
  else if (value !== element.getAttribute(attribute)) element.setAttribute(attribute, value);
}

/** The page has defined an effect, whose settings were unknown until now. */
function copyNewSettings(): void {
  for (const image of active.keys()) {
    const element = servers.get(image)!;
    for (const name of image.getAttributeNames())
      if (name !== MARK && !element.hasAttribute(name.slice(MARK.length + 1)))
        copySetting(image, name, element);
  }
}

/** Starts or stops an image's element, as the image gains or loses its mark or its place in a page. */
function refresh(image: HTMLImageElement): void {
  const element = servers.get(image)!;
  const isActive = image.isConnected && isMarked(image);
  if (isActive && !active.has(image)) {
    const observer = new MutationObserver((records) => {
      refresh(image);
      if (active.has(image))
        for (const { attributeName } of records) copySetting(image, attributeName!, element);
    });
    observer.observe(image, { attributes: true });
    active.set(image, observer);
    const names = [
      ...image.getAttributeNames(),
      ...element.getAttributeNames().map((name) => `${MARK}-${name}`),
    ];
    for (const name of names.reverse()) copySetting(image, name, element);
  } else if (!isActive) {
    active.get(image)?.disconnect();
    active.delete(image);
  }
  element[SERVE](image, isActive);
}

/** Gives an image's element, and makes it if need be. An image without the mark has none. */
export function serverOf(image: HTMLImageElement, Server: ServerClass): ImageServer | null {
  if (!image?.getAttribute || !isMarked(image)) return null;
  if (!servers.has(image)) {
    servers.set(image, new Server());
    servers.get(image)!.setAttribute(OVERLAY, '');
  }
  registryListeners.add(copyNewSettings);
  watchTree(image.getRootNode(), Server);
  refresh(image);
  return servers.get(image)!;
}

/** An intro must hide the image before it is first painted, so it can't wait to hear that the image is near. */
function startsAtOnce(image: Element): boolean {
  const hasIntro = words(image.getAttribute(MARK)!).some(
    (name) => definitions.get(name)?.kind === 'arriving',
  );
  return hasIntro || words(image.getAttribute(`${MARK}-loading`) ?? '').join() === 'eager';
}

let watchers: { tree: MutationObserver; view: IntersectionObserver } | undefined;
/** The roots that are watched, by their hosts. A closed one can't be found from its host in any other way. */
const watchedRoots = new WeakMap<Node, Node>();
/** The names of custom elements that were not defined yet when they were met. */
const awaitedNames = new Set<string>();
let isRevisitDue = false;

/** A custom element gets its shadow root when it is defined, and no observer is told of that. */
function revisitWhenDefined({ localName, ownerDocument }: Element, Server: ServerClass): void {
  if (awaitedNames.has(localName)) return;
  awaitedNames.add(localName);
  const revisit = (): void => {
    // A library defines many elements at once, and one visit does for them all.
    if (isRevisitDue) return;
    isRevisitDue = true;
    queueMicrotask(() => {
      isRevisitDue = false;
      visit(ownerDocument, Server);
    });
  };
  // A tag with a hyphen need not be a valid name, and is then never defined.
  customElements.whenDefined(localName).then(revisit, () => {});
}

function visit(node: Node, Server: ServerClass): void {
  if (!node.isConnected || !(node as Element).querySelectorAll) return;
  const descendants = (node as Element).querySelectorAll('*');
  for (const element of node.nodeType === Node.ELEMENT_NODE
    ? [node as Element, ...descendants]
    : descendants) {
    if (element instanceof Server) continue;
    const root = element.shadowRoot ?? watchedRoots.get(element);
    if (root && !watchTree(root, Server)) visit(root, Server);
    if (element.localName.includes('-') && !element.matches(':defined')) revisitWhenDefined(element, Server);
    if (element.localName !== 'img' || !isMarked(element)) continue;
    const image = element as HTMLImageElement;
    // An image that is far from the view costs no more than this one call.
    if (servers.has(image) || startsAtOnce(image)) serverOf(image, Server);
    else watchers!.view.observe(image);
  }
}

/** Serves the marked images of a document or a shadow root, now and whenever one is added. Returns whether it is new. */
export function watchTree(root: Node, Server: ServerClass): boolean {
  const owner = root.nodeType === Node.DOCUMENT_FRAGMENT_NODE ? (root as ShadowRoot).host : root;
  if (!root.isConnected || watchedRoots.has(owner)) return false;
  watchedRoots.set(owner, root);
  watchers ??= {
    tree: new MutationObserver((records) => {
      if (records.some(({ removedNodes }) => removedNodes.length))
        for (const image of active.keys()) if (!image.isConnected) refresh(image);
      for (const { target, addedNodes, attributeName } of records)
        for (const node of attributeName ? [target] : addedNodes) visit(node, Server);
    }),
    view: new IntersectionObserver((entries, observer) => {
      for (const { target } of entries.filter(({ isIntersecting }) => isIntersecting)) {
        observer.unobserve(target);
        serverOf(target as HTMLImageElement, Server);
      }
    }, NEAR_VIEW),
  };
  watchers.tree.observe(root, { subtree: true, childList: true, attributeFilter: [MARK] });
  visit(root, Server);
  return true;
}
