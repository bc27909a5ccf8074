// A small page for `topple` to land on. A scene has it whenever its `topple-onto` names these parts.
import type { Scene } from '../../scene/scene.js';
import { valueOf } from './manifest.js';
import { matters } from './relevance.js';

export const STAND_IN_SELECTOR = '.landing';

/** The styles are inline and complete, so that the parts have the same shapes in the preview and on any page. */
export const STAND_IN = `<h2 class="landing" style="margin:48px 0 0;font:800 72px/1 system-ui;letter-spacing:0;color:#e0206b">Summer sale</h2>
<button class="landing" type="button" style="margin:40px 0 0;padding:14px 32px;border:0;border-radius:26px;font:600 20px/24px system-ui;color:#fff;background:#1f66dd">Shop now</button>
<footer class="landing" style="box-sizing:border-box;width:900px;max-width:100%;margin:64px 0 0;padding:16px;border-radius:12px;font:16px/24px system-ui;text-align:center;color:#fff;background:#5c5868">Your footer</footer>`;

export function hasStandIn(scene: Scene): boolean {
  return matters(scene, 'topple-onto') && valueOf(scene, 'topple-onto') === STAND_IN_SELECTOR;
}
