import { useData } from 'vitepress';
import { defineComponent, h, onMounted, onUnmounted, ref } from 'vue';
import { followPause } from '../../../demo/pause.ts';
import { playable } from '../../../demo/scene/samples.ts';

/** The page that a snippet is pasted into. It lies beside the script and the samples. */
const pageFor = (/** @type {string} */ snippet, /** @type {boolean} */ isDark) => `<!doctype html>
<html lang="en" style="color-scheme: ${isDark ? 'dark' : 'light'}">
<title>Example</title>
<base href="${new URL('..', location.href)}">
<style>
  body { display: grid; grid-template-columns: minmax(0, 28rem); place-content: safe center; gap: 1rem; box-sizing: border-box; min-height: 100vh; margin: 0; padding: min(1.5rem, 4vw); font-family: system-ui, sans-serif; }
  body > :is(pixel-blocks, button) { justify-self: center; }
  body > pixel-blocks[src$='.glb'] { width: 100%; }
  body > :not(pixel-blocks, dialog), img { box-sizing: border-box; max-width: 100%; }
  img[width] { height: auto; }
  button, input { min-height: 44px; font: inherit; }
</style>
${snippet.includes('pixel-blocks.js') ? '' : '<script type="module" src="pixel-blocks/pixel-blocks.js"></script>'}
<body onclick="event.target.closest('a') && event.preventDefault()">
${snippet}`;

/** @param {Document} page @param {boolean} isPaused */
function setPaused(page, isPaused) {
  for (const picture of page.querySelectorAll('pixel-blocks, img[data-pixel-blocks]')) {
    const prefix = picture.localName === 'img' ? 'data-pixel-blocks-' : '';
    picture.toggleAttribute(`${prefix}paused`, isPaused);
    // A picture that has yet to build itself must show whole, not stopped at its start.
    picture.setAttribute(`${prefix}motion`, isPaused ? 'never' : 'always');
  }
}

/** A frame keeps a snippet's scripts and styles to itself. Each holds a GPU device, so only those nearby exist. */
export const LiveSnippet = defineComponent(
  (props) => {
    const { isDark } = useData();
    const holder = ref();
    const isNear = ref(false);
    const height = ref();
    let observer;
    let following = new AbortController();
    onMounted(() => {
      observer = new IntersectionObserver((entries) => (isNear.value = entries.at(-1).isIntersecting), {
        rootMargin: '200px',
      });
      observer.observe(holder.value);
    });
    onUnmounted(() => observer.disconnect());
    /** @param {{ target: HTMLIFrameElement }} event */
    const onLoad = ({ target: { contentDocument: page, contentWindow: view } }) => {
      following.abort();
      following = new AbortController();
      followPause((isPaused) => setPaused(page, isPaused), following.signal);
      // A snippet that is measured in screens is meant to scroll, and would grow with its frame for ever.
      if (/height: \d+vh/.test(decodeURIComponent(props.code))) return;
      const grow = () => (height.value = `${page.body.offsetHeight}px`);
      new view.ResizeObserver(grow).observe(page.body);
    };
    const frame = () => {
      const snippet = decodeURIComponent(props.code).replace(/(?<=src=")video\.\w+/g, playable);
      const place = [...document.querySelectorAll('.live-snippet')].indexOf(holder.value) + 1;
      return h('iframe', {
        title: `Example ${place}, running`,
        srcdoc: pageFor(snippet, isDark.value),
        onLoad,
        onVnodeUnmounted: () => following.abort(),
      });
    };
    return () =>
      h(
        'div',
        { class: 'live-snippet', ref: holder, style: { height: height.value } },
        isNear.value ? [frame()] : [],
      );
  },
  { props: ['code'] },
);
