import { inBrowser } from 'vitepress';
import DefaultTheme from 'vitepress/theme';
import { LiveSnippet } from './live-snippet.mjs';
import './style.css';

/** @type {import('vitepress').Theme} */
export default {
  extends: DefaultTheme,
  enhanceApp({ app, siteData }) {
    app.component('LiveSnippet', LiveSnippet);
    // All pages are in one folder, wherever the site has been put.
    if (inBrowser) siteData.value = { ...siteData.value, base: new URL('.', location.href).pathname };
  },
};
