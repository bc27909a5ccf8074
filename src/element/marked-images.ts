// For editors that strip unknown tags: <img data-pixel-blocks="magnet wave" data-pixel-blocks-grid="200">.
import { loadExtras } from '../load-extras.js';

export const MARK = 'data-pixel-blocks';

/** Upgrades each marked image, now and whenever one is added. */
export function watchMarkedImages(): void {
  const selector = `img[${MARK}]`;
  const visit = (node: Node): void => {
    if (!(node instanceof Element)) return;
    for (const image of node.matches(selector) ? [node] : node.querySelectorAll(selector)) {
      // If that code can't be loaded, the image stays an image.
      loadExtras().then(
        ({ upgradeImage }) => upgradeImage(image),
        () => {},
      );
    }
  };
  new MutationObserver((records) => {
    for (const { target, addedNodes, attributeName } of records)
      (attributeName ? [target] : addedNodes).forEach(visit);
  }).observe(document, { subtree: true, childList: true, attributeFilter: [MARK] });
  visit(document.documentElement);
}
