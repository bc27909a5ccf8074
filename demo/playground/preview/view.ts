// With `orbit`, the element turns its own camera. That view belongs to the scene, like any other setting.
import type { PixelBlocks } from 'pixel-blocks';
import { valueOf } from '../state/manifest.js';
import type { Store } from '../state/store.js';

export function keepViewInScene(element: PixelBlocks, store: Store): void {
  const record = (): void => {
    const view = Object.entries({ 'camera-yaw': element.cameraYaw, 'camera-pitch': element.cameraPitch });
    const turned = view.filter(([name, degrees]) => degrees !== valueOf(store.scene, name));
    const changes = turned.map(([name, degrees]) => [name, degrees ? `${degrees}` : undefined]);
    if (changes.length) store.change(Object.fromEntries(changes), 'view');
  };
  new MutationObserver(record).observe(element, { attributeFilter: ['camera-yaw', 'camera-pitch'] });
  // A view goes on turning after it is let go, so a step of the history ends only when the next begins.
  for (const type of ['pointerdown', 'keyup']) element.addEventListener(type, () => store.endGesture(), true);
}
