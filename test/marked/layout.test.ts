// A theme's CSS gives the same page with the mark as without it, at rest and while blocks show.
import { expect } from '@open-wc/testing';
import { colorSeen, LIME, moveMouse, pointOf, rendered, screenshot } from '../support/browser.js';
import { difference } from '../support/pixels.js';
import { BLOCKS, boxesIn, page, photo, showBlocks, STILL } from './support.js';

const FIGURE = '<figure>IMG<figcaption>Hi</figcaption></figure>';
const ON_IMAGE = 'position:absolute;left:9px;top:9px;width:50px;height:30px;background:red';
const CARD = `figure{position:relative;margin:0}img{display:block}`;
const SHADE = 'content:"";position:absolute;inset:0;background:#00f8';
/** These rules leave no place in the figure where a new element changes nothing. */
const CROWDED = 'img:first-child{margin:3px}img+figcaption{color:lime}figcaption:last-child{padding:2px}';

const THEMES = [
  [
    "Bootstrap's ratio",
    '.ratio{position:relative}.ratio::before{content:"";display:block;padding-top:56.25%}' +
      '.ratio>*{position:absolute;top:0;left:0;width:100%;height:100%}',
    '<div class="ratio">IMG</div>',
  ],
  ['a crop', 'p>img{width:80px;height:80px;object-fit:cover;border-radius:20px}', '<p>IMG</p>'],
  ['child and sibling rules', 'figure>img{width:120px}img+figcaption{color:red}', FIGURE],
  ['a stack', '.stack>*+*{margin-top:20px;display:block}', '<div class="stack"><b>A</b>IMG<b>B</b></div>'],
  ['a grid with a gap', 'p{display:grid;gap:9px}p>:nth-child(2){background:red}', '<p>IMG<b>B</b></p>'],
  ['an only child', 'img:only-child{width:150px}', '<p>IMG</p>'],
  ['a :has() rule', 'p:has(>:nth-child(2)){background:red}', '<p>IMG</p>'],
  ['a :has() rule for a cousin', 'p:has(>img:last-child)+b{background:red}', '<p>IMG</p><b>B</b>'],
  ['generated text', 'img+b::after{content:"!";position:absolute}', '<p>IMG<b>B</b></p>'],
  ['a table', 'td:last-child{background:red}', '<table><tr><td>IMG<td>B</table>'],
  ['attributes', '', 'text IMG', 'width="50%" align="right" hspace="9" border="2"'],
  ['a rule by id', '#logo{height:40px;display:block;margin:auto}', 'IMG', 'id="logo"'],
  ['a float', 'img{float:left}p{background:red;height:70px;margin:0}', 'IMG<p>Text</p>'],
  ['a round parent', 'p{width:60px;border-radius:50%;overflow:hidden}', '<p>IMG</p>'],
  ['a faded parent and a filter', 'p{opacity:.5}img{filter:grayscale(1)}', '<p>IMG</p>'],
  ['a hidden parent', 'p{visibility:hidden}img{visibility:visible}', '<p>IMG</p>'],
  ['a stacked parent', 'p{position:relative;z-index:5;background:blue}', '<p>IMG</p>'],
  ['a badge before it', `${CARD}b{${ON_IMAGE}}`, '<figure><b>Hi</b>IMG</figure>'],
  ['a badge in a wrapper', `${CARD}b{${ON_IMAGE}}`, '<figure><div><b>Hi</b></div>IMG</figure>'],
  ['a caption on it', `${CARD}figcaption{${ON_IMAGE}}`, FIGURE],
  ['a caption that must follow it', `${CARD}img+figcaption{${ON_IMAGE}}`, FIGURE],
  ['a caption, as the first child', `${CARD}img:first-child+figcaption{${ON_IMAGE}}`, FIGURE],
  ['a caption in a crowded figure', `${CARD}${CROWDED}figcaption{${ON_IMAGE}}`, FIGURE],
  [
    'a caption in an isolated figure',
    `${CARD}${CROWDED}figure{isolation:isolate}figcaption{${ON_IMAGE}}`,
    FIGURE,
  ],
  [
    'a caption in its grid cell',
    'figure{display:grid}figure>*{grid-area:1/1;height:40px;background:#f008}',
    FIGURE,
  ],
  ['a caption that is pulled up', `${CARD}figcaption{margin-top:-50px;font:bold 50px sans-serif}`, FIGURE],
  ['a ::before under a caption', `${CARD}figure::before{${SHADE}}figcaption{${ON_IMAGE}}`, FIGURE],
  ['an ::after', `${CARD}figure::after{${SHADE}}`, FIGURE],
  ['an ::after in a crowded figure', `${CARD}${CROWDED}figure::after{${SHADE}}`, FIGURE],
];

describe('a marked image looks as it did, as blocks too, with', () => {
  for (const [title, rules, markup, more = ''] of THEMES) {
    it(title, async () => {
      const { holder, image } = await page(
        `<style>${rules}</style>${markup.replace('IMG', `<img src="${photo}" alt="" ${more}>`)}`,
        'width:200px;display:flow-root',
      );
      const [boxes, plain] = [boxesIn(holder), await screenshot(holder)];
      Object.assign(image.dataset, { pixelBlocks: 'none', pixelBlocksShadow: '0' });
      const tree = document.documentElement.outerHTML;

      await showBlocks([image]);
      expect(boxesIn(holder)).to.eql(boxes);
      expect(difference(await screenshot(holder), plain).mean).to.be.below(0.5);

      await showBlocks([image], false);
      expect(document.documentElement.outerHTML).to.equal(tree);
      expect(document.getAnimations()).to.be.empty;
      expect(difference(await screenshot(holder), plain).max).to.equal(0);
    });
  }
});

describe('while blocks show, the rules go on matching', () => {
  it('when the image is hovered', async () => {
    const { holder, image } = await page(
      `<style>b{display:block;height:20px}img:hover+b{background:lime}</style>
      <p><img src="${photo}" alt="" ${BLOCKS}><b></b></p>`,
    );
    await moveMouse(...pointOf(image));
    expect(await colorSeen(holder.querySelector('b'))).to.eql(LIME);
  });

  it('when the page answers each new element with a change of its own', async () => {
    const { holder, image } = await page(`<p><img src="${photo}" alt="" ${STILL}></p>`);
    let answers = 0;
    // The limit only keeps a failure from hanging the browser.
    const observer = new MutationObserver(() => answers < 1000 && (holder.title = `${++answers}`));
    observer.observe(image.parentNode, { childList: true });
    await showBlocks([image]);
    observer.disconnect();
    expect(answers).to.be.within(1, 999);
  });

  it('when a change makes the places of two images wrong at once', async () => {
    const image = `<img src="${photo}" alt="" ${STILL}>`;
    const { holder } = await page(
      `<style>img+img,img:first-child{margin:4px}[data-open]>img:last-child{width:30px}</style><p>${image}${image}</p>`,
    );
    const images = [...holder.querySelectorAll('img')];
    await showBlocks(images);
    holder.lastChild.dataset.open = '';
    await rendered(1);
    expect(images.map(({ width }) => width)).to.eql([90, 30]);
  });
});
