// The manual as a part of the site. demo/vite.config.mjs builds it.
import { readdirSync, readFileSync } from 'node:fs';
import { defineConfig } from 'vitepress';

/** Any page that is named nowhere here comes at the end of the first group. */
const GROUPS = {
  Use: [
    'index',
    'effects',
    'look',
    'recipes',
    'stories',
    'sources',
    'pages',
    'dom',
    'transitions',
    'reference',
  ],
  Integrate: ['frameworks', 'cms', 'playground', 'own-effects'],
  Inside: ['performance', 'architecture', 'testing'],
};

const docs = new URL('..', import.meta.url);
const pages = readdirSync(docs).flatMap((name) => /^(.*)\.md$/.exec(name)?.[1] ?? []);
const unlisted = pages.filter((page) => !Object.values(GROUPS).flat().includes(page));

/** @param {string} page */
function entryOf(page) {
  const [, title] = /^# (.*)/m.exec(readFileSync(new URL(`${page}.md`, docs), 'utf8'));
  return { text: title.replaceAll('`', ''), link: `/${page}` };
}

/** As a repository's host makes anchors, so that a link works in both places. @param {string} heading */
const slugify = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, '')
    .replaceAll(' ', '-');

/** Puts each HTML snippet, running, above its code. @param {import('vitepress').MarkdownRenderer} markdown */
function runSnippets({ renderer: { rules } }) {
  const { fence } = rules;
  rules.fence = (tokens, index, ...rest) => {
    const { info, content } = tokens[index];
    // The site has none of the reader's packages.
    const runs = info === 'html' && !content.includes('node_modules');
    const live = runs ? `<LiveSnippet code="${encodeURIComponent(content)}" />` : '';
    return live + fence(tokens, index, ...rest);
  };
}

/** The site doesn't have the rest of the repository. @param {import('vitepress').MarkdownRenderer} markdown */
function unlinkSourceFiles({ core }) {
  core.ruler.push('unlink-source-files', ({ tokens }) => {
    for (const block of tokens.filter(({ children }) => children)) {
      let isOutside = false;
      block.children = block.children.filter((token) => {
        if (token.type === 'link_open') isOutside = token.attrGet('href').startsWith('../');
        return !(isOutside && token.type.startsWith('link_'));
      });
    }
  });
}

/** A table's empty corner heads nothing. @param {import('vitepress').MarkdownRenderer} markdown */
function demoteEmptyHeaders({ core }) {
  core.ruler.push('demote-empty-headers', ({ tokens }) => {
    for (const [index, { type }] of tokens.entries())
      if (type === 'th_open' && !tokens[index + 1].content) tokens[index].tag = tokens[index + 2].tag = 'td';
  });
}

/** On a phone, a table's cells stand one under the other, so each names its column. @param {import('vitepress').MarkdownRenderer} markdown */
function labelCells({ core }) {
  core.ruler.push('label-cells', ({ tokens }) => {
    let headings = [];
    let column = 0;
    for (const [index, token] of tokens.entries()) {
      if (token.type === 'table_open') headings = [];
      if (token.type === 'tr_open') column = 0;
      if (token.type === 'th_open') headings.push(tokens[index + 1].content.replaceAll('`', ''));
      if (token.type === 'td_open') token.attrSet('data-label', headings[column++]);
    }
  });
}

/** VitePress searches only after a pause in the typing, so a quick Enter would open a hit for earlier letters. */
const searchAtOnce = {
  name: 'search-at-once',
  enforce: 'pre',
  /** @param {string} code @param {string} id */
  transform: (code, id) =>
    id.endsWith('VPLocalSearchBox.vue') ? code.replace('debounce: 200', 'debounce: 0') : undefined,
};

/** VitePress wants to know its folder when it is built, but the site works from any. So it asks the address. */
const baseFromAddress = {
  name: 'base-from-address',
  enforce: 'pre',
  /** @param {string} code @param {string} id @param {{ ssr?: boolean }} options */
  transform: (code, id, { ssr } = {}) =>
    !ssr && id.endsWith('vitepress/dist/client/app/utils.js')
      ? code.replace('import.meta.env.BASE_URL', 'siteDataRef.value.base')
      : undefined,
};

export default defineConfig({
  title: 'pixel-blocks',
  description: 'The manual of a web component that turns a picture into lit 3D blocks.',
  base: './',
  cacheDir: '../node_modules/.cache/manual',
  head: [['link', { rel: 'icon', href: '../mark.svg' }]],
  markdown: {
    anchor: { slugify },
    theme: { light: 'github-light-high-contrast', dark: 'github-dark-high-contrast' },
    config: (markdown) =>
      markdown.use(runSnippets).use(unlinkSourceFiles).use(demoteEmptyHeaders).use(labelCells),
  },
  // The server-side pass starts a picture's address at the root, whatever the base.
  transformHtml: (page) => page.replaceAll('src="/assets/', 'src="./assets/'),
  vite: { plugins: [baseFromAddress, searchAtOnce], logLevel: 'warn' },
  themeConfig: {
    logo: { src: '../mark.svg', alt: '' },
    // With a target, a link is left to the browser, and not taken for a page of the manual.
    logoLink: { link: '../index.html', target: '_self' },
    nav: [
      { text: 'Playground', link: '../playground.html', target: '_self' },
      { text: 'Check this device', link: '../check.html', target: '_self' },
    ],
    sidebar: Object.entries(GROUPS).map(([text, listed], index) => ({
      text,
      items: [...listed, ...(index ? [] : unlisted)].filter((page) => pages.includes(page)).map(entryOf),
    })),
    outline: [2, 3],
    search: { provider: 'local' },
  },
});
