import { inBrowser } from 'vitepress';
import DefaultTheme from 'vitepress/theme';
import { h } from 'vue';
import { LiveSnippet } from './live-snippet.mjs';
import { PauseButton } from './pause-button.mjs';
import './style.css';

/** @type {import('vitepress').Theme} */
export default {
  extends: DefaultTheme,
  Layout: () => h(DefaultTheme.Layout, null, { 'nav-bar-content-after': () => h(PauseButton) }),
  enhanceApp({ app, router, siteData }) {
    app.component('LiveSnippet', LiveSnippet);
    if (!inBrowser) return;
    // All pages are in one folder, wherever the site has been put.
    siteData.value = { ...siteData.value, base: new URL('.', location.href).pathname };
    // The search gives the router a relative address, which the router would take to start at the server's root.
    const { go } = router;
    router.go = (address = location.href) => go(new URL(address, location.href).href);
  },
};
