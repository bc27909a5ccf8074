import { useData } from 'vitepress';
import { defineComponent, h, onMounted, onUnmounted, ref } from 'vue';
import { playable } from '../../../demo/scene/samples.ts';

/** The page that a snippet is pasted into. It lies beside the script and the samples. */
const pageFor = (/** @type {string} */ snippet, /** @type {boolean} */ isDark) => `<!doctype html>
<html lang="en" style="color-scheme: ${isDark ? 'dark' : 'light'}">
<title>Example</title>
<base href="${new URL('..', location.href)}">
<style>
  body { display: grid; grid-template-columns: minmax(0, 28rem); place-content: safe center; gap: 1rem; box-sizing: border-box; min-height: 100vh; margin: 0; padding: 1.5rem; font-family: system-ui, sans-serif; }
  body > :is(pixel-blocks, button) { justify-self: center; }
  body > pixel-blocks[src$='.glb'] { width: 100%; }
  button, input { min-height: 44px; font: inherit; }
</style>
${snippet.includes('pixel-blocks.js') ? '' : '<script type="module" src="pixel-blocks/pixel-blocks.js"></script>'}
<body onclick="event.target.closest('a') && event.preventDefault()">
${snippet}`;

/** A frame keeps a snippet's scripts and styles to itself. Each holds a GPU device, so only those nearby exist. */
export const LiveSnippet = defineComponent(
  (props) => {
    const { isDark } = useData();
    const holder = ref();
    const isNear = ref(false);
    let observer;
    onMounted(() => {
      observer = new IntersectionObserver((entries) => (isNear.value = entries.at(-1).isIntersecting), {
        rootMargin: '200px',
      });
      observer.observe(holder.value);
    });
    onUnmounted(() => observer.disconnect());
    const frame = () => {
      const snippet = decodeURIComponent(props.code).replace(/(?<=src=")video\.\w+/g, playable);
      const place = [...document.querySelectorAll('.live-snippet')].indexOf(holder.value) + 1;
      return h('iframe', { title: `Example ${place}, running`, srcdoc: pageFor(snippet, isDark.value) });
    };
    return () => h('div', { class: 'live-snippet', ref: holder }, isNear.value ? [frame()] : []);
  },
  { props: ['code'] },
);
