import { expect } from '@open-wc/testing';
import { afterThisTest, html, once, rendered, until } from '../support/browser.js';
import { mount, onBothBackends, record } from '../support/element.js';
import { BEYOND_LATIN } from '../support/fonts.js';
import { colorAt, coverage, difference, frameOf } from '../support/pixels.js';
import { release, served } from '../support/served.js';

const STYLE = `font: bold 48px ${BEYOND_LATIN}, sans-serif; color: rgb(200, 0, 50)`;
const write = (text, style = '') => mount({ text, style: `${STYLE};${style}`, grid: 100 });
const extentOf = (text) =>
  html(
    `<span style="${STYLE}; display: inline-block; white-space: pre">${text}</span>`,
  ).firstChild.getBoundingClientRect();

onBothBackends('text', () => {
  it('takes its own extent, font and colour, and follows them', async () => {
    const element = await write('I█I');
    expect(element.offsetWidth).to.be.closeTo(extentOf('I█I').width, 2);
    expect(element.offsetHeight).to.be.closeTo(extentOf('I█I').height, 3);
    const middle = async () =>
      colorAt(await frameOf(element), element.offsetWidth / 2, element.offsetHeight / 2);
    expect(await middle()).to.eql([200, 0, 50, 255]);
    element.style.color = 'blue';
    await once(element, 'load');
    expect(await middle()).to.eql([0, 0, 255, 255]);
  });

  it('breaks lines, however they were saved, and aligns them', async () => {
    const [one, unix, windows] = [await write('WWWW'), await write('WWWW\ni'), await write('WWWW\r\ni')];
    expect(unix.offsetHeight).to.be.closeTo(2 * one.offsetHeight, 2);
    expect(difference(await frameOf(unix), await frameOf(windows)).max).to.equal(0);
    const right = await write('WWWW\ni', 'text-align: right');
    expect(coverage(await frameOf(right)).x).to.be.above(coverage(await frameOf(unix)).x + 5);
  });

  it('has the browser shape Arabic, and colour emoji', async () => {
    const [joined, apart] = ['ببببب', 'ب\u200cب\u200cب\u200cب\u200cب'];
    const element = await write(joined, 'direction: rtl');
    expect(element.offsetWidth)
      .to.be.closeTo(extentOf(joined).width, 4)
      .and.to.be.below(0.8 * extentOf(apart).width);
    const emoji = await write('🟩');
    const [red, green] = colorAt(await frameOf(emoji), emoji.offsetWidth / 2, emoji.offsetHeight / 2);
    expect(green).to.be.above(red + 20);
  });

  it('is drawn again when a font that has already loaded is added', async () => {
    const element = await write('404', 'font-family: Added, sans-serif');
    const font = await new FontFace('Added', 'url(/test/sources/files/squares.ttf)', {
      weight: 'bold',
    }).load();
    document.fonts.add(font);
    afterThisTest(() => document.fonts.delete(font));
    await until(async () => {
      const frame = await frameOf(element);
      return coverage(frame).area > 0.95 * frame.width * frame.height;
    });
  });

  it('is drawn again when its web font arrives', async () => {
    // Its 4 and its 0 are full squares.
    const bytes = new Uint8Array(await (await fetch('/test/sources/files/squares.ttf')).arrayBuffer());
    const url = served(`data:font/ttf;base64,${btoa(String.fromCharCode(...bytes))}`, { isGated: true });
    const font = new FontFace('Late', `url("${url}")`, { weight: 'bold' });
    document.fonts.add(font);
    afterThisTest(() => document.fonts.delete(font));
    const element = await write('404', 'font-family: Late, sans-serif');
    const inkShare = async () =>
      coverage(await frameOf(element)).area / element.offsetWidth / element.offsetHeight;
    expect(await inkShare()).to.be.below(0.5);
    const loads = record(element, 'load');
    await Promise.all([once(element, 'load'), release(url)]);
    // The browser rounds the ink's bounds outward.
    expect(element.offsetWidth).to.be.within(144, 145);
    expect(await inkShare()).to.be.above(0.95);
    await rendered();
    await element.ready;
    expect(loads).to.have.length(1);
  });
});
