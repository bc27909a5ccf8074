import { expect } from '@open-wc/testing';
import { Slides } from '../../src/playback/slides.js';

/** Each letter is a slide's id, and a capital one is broken. */
const listOf = (letters) => [...letters].map((id) => ({ id: id.toLowerCase(), isBroken: id < 'a' }));

function slidesOf(letters, isSlideshow = false) {
  const changes = [];
  const slides = new Slides((index) => changes.push(index));
  slides.setList(listOf(letters), isSlideshow);
  return { slides, changes };
}

describe('the slides of a gallery', () => {
  it('change only once the target is on screen', () => {
    const { slides, changes } = slidesOf('abc');
    slides.moveBy(1);
    slides.show('a');
    expect([slides.state.target, slides.current, changes]).to.eql([1, 0, []]);
    slides.show('b');
    slides.show('b');
    expect([slides.current, changes]).to.eql([1, [1]]);
  });

  it('add quick moves up, and wrap round both ways', () => {
    const { slides } = slidesOf('abc');
    const targets = [1, 1, 1, -1].map((direction) => (slides.moveBy(direction), slides.state.target));
    expect(targets).to.eql([1, 2, 0, 2]);
    expect(slides.state).to.include({ isBackward: true, moves: 4 });
  });

  it('go backward to a lower index', () => {
    const { slides } = slidesOf('abc');
    expect([2, 1].map((index) => (slides.moveTo(index), slides.state.isBackward))).to.eql([false, true]);
  });

  it('skip a broken one in the direction of the move, also if it breaks on the way', () => {
    const { slides } = slidesOf('abcd');
    slides.moveBy(1);
    slides.setList(listOf('aBcd'), false);
    expect(slides.state.target).to.equal(2);
    slides.moveBy(-1);
    expect(slides.state.target).to.equal(0);
  });

  it('keep the first if all are broken', () => {
    expect(slidesOf('ABC').slides.state).to.deep.include({ target: 0, loaded: [0], sequence: [0] });
  });

  it('stay on their slide when others join or leave, and take a neighbour when it leaves itself', () => {
    const { slides, changes } = slidesOf('abc');
    slides.moveTo(2);
    slides.show('c');
    expect(slides.setList(listOf('xabc'), false)).to.equal(1);
    slides.setList(listOf('xa'), false);
    slides.show('c');
    expect([slides.state.target, changes]).to.eql([1, [2, 3, 1]]);
  });

  it('keep only the neighbours loaded', () => {
    expect(slidesOf('abcdefG').slides.state).to.deep.include({ loaded: [0, 1, 5], sequence: [0] });
    expect(slidesOf('').slides.state).to.deep.include({ loaded: [], sequence: [] });
  });

  it('resolve a move at its end, or when another begins', async () => {
    const { slides } = slidesOf('abc');
    const resolved = [];
    for (const name of ['first', 'second']) slides.moveBy(1).then(() => resolved.push(name));
    await null;
    expect(resolved).to.eql(['first']);
    slides.endMove();
    await null;
    expect(resolved).to.eql(['first', 'second']);
  });
});

describe('the slides of a slideshow', () => {
  it('follow the timeline, which counts only those that are not broken', () => {
    const { slides } = slidesOf('aBcd', true);
    slides.followTimeline(1);
    expect([slides.state.target, slides.targetPosition, slides.usableCount]).to.eql([2, 1, 3]);
  });

  it('count a move from what the visitor sees, which is the next slide from half-way there', () => {
    const { slides } = slidesOf('abcd', true);
    slides.followTimeline(0);
    slides.show('b');
    slides.moveBy(1);
    slides.moveBy(1);
    expect(slides.state.target).to.equal(3);
  });

  it('are all loaded if there are five, and otherwise four at a time', () => {
    expect(slidesOf('abcde', true).slides.state.loaded).to.eql([0, 1, 2, 3, 4]);
    expect(slidesOf('abcdef', true).slides.state.loaded).to.eql([0, 1, 2, 5]);
  });
});
