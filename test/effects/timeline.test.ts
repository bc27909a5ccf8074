import { expect } from '@open-wc/testing';
import { mount, onBothBackends, record } from '../support/element.js';
import { gradient } from '../support/pictures.js';
import { difference, frameOf } from '../support/pixels.js';

const show = (attributes) =>
  mount({ src: gradient(24, 16), grid: 24, width: 120, trigger: 'manual', ...attributes });
const frameAt = (element, progress) => frameOf(Object.assign(element, { progress }));

onBothBackends('the timeline', () => {
  for (const effect of ['assemble', 'gather', 'collapse', 'dissolve', 'shatter', 'morph', 'flip']) {
    it(`gives ${effect} the same pixels for a progress, however it was reached`, async () => {
      const element = await show({ effect, progress: 0.375 });
      const direct = await frameOf(element);
      expect(difference(await frameAt(element, 0.7), direct).mean).to.be.above(2);
      await frameAt(element, 0);
      expect(difference(await frameAt(element, 0.375), direct).max).to.equal(0);
      element.progress = 0;
      element.play();
      element.pause();
      await element.advance(0.75);
      expect(element.progress).to.be.closeTo(0.375, 1e-12);
      expect(difference(await frameOf(element), direct).max).to.equal(0);
    });
  }

  it('makes no block jump where steps join', async () => {
    const steps =
      'assemble hold collapse gather dissolve assemble collapse dissolve morph collapse morph shatter flip'.split(
        ' ',
      );
    const element = await show({ effect: steps });
    for (let join = 1; join < steps.length; join++) {
      const [before, after] = [
        await frameAt(element, join / steps.length - 1e-6),
        await frameAt(element, join / steps.length + 1e-6),
      ];
      expect(difference(before, after).mean, `into step ${join}`).to.be.below(0.3);
    }
  });

  for (const effect of [
    'gather',
    'collapse',
    'assemble hold collapse',
    'hold dissolve assemble',
    'assemble hold',
  ]) {
    it(`makes no block jump where "${effect}" loops`, async () => {
      const element = await show({ effect, loop: '', duration: 1, trigger: 'visible' });
      const ended = record(element, 'ended');
      const seconds = effect.split(' ').length;
      await element.advance(1e-5);
      for (const lap of [1, 2]) {
        await element.advance(seconds - 2e-5);
        const before = await frameOf(element);
        await element.advance(2e-5);
        expect(difference(before, await frameOf(element)).mean, `lap ${lap}`).to.be.below(0.3);
      }
      await element.advance(0.25);
      expect(element.progress).to.be.closeTo(0.25 / seconds, 1e-4);
      expect(ended).to.be.empty;
    });
  }

  it('gives each step its duration', async () => {
    const [alone, listed] = [
      await show({ effect: 'collapse' }),
      await show({ effect: 'assemble hold collapse', duration: '2 5 1' }),
    ];
    expect(difference(await frameAt(listed, 0.25), await frameAt(alone, 0)).max).to.equal(0);
    expect(difference(await frameAt(listed, 7.5 / 8), await frameAt(alone, 0.5)).max).to.equal(0);
  });

  it('eases as CSS does', async () => {
    const [eased, linear] = [
      await show({ effect: 'gather', easing: 'ease-in' }),
      await show({ effect: 'gather', easing: 'linear' }),
    ];
    const animation = new Animation(new KeyframeEffect(null, null, { duration: 1000, easing: 'ease-in' }));
    animation.currentTime = 400;
    const { progress } = animation.effect.getComputedTiming();
    expect(difference(await frameAt(eased, 0.4), await frameAt(linear, progress)).mean).to.be.below(0.1);
  });

  it('plays, reverses, pauses and resets, with events and promises', async () => {
    const element = await show({ effect: 'collapse', duration: 1 });
    const events = record(element, 'play', 'pause', 'ended', 'settle');
    const take = () => events.splice(0).map(({ type }) => type);
    const playing = element.play();
    await Promise.all([element.advance(1), playing]);
    expect([element.progress, element.paused, take()]).to.eql([1, false, ['play', 'ended', 'settle']]);

    const reversing = element.reverse();
    element.advance(0.25);
    element.pause();
    await reversing;
    expect(element.progress).to.be.closeTo(0.75, 1e-9);
    expect([element.paused, take()]).to.eql([true, ['play', 'pause']]);

    element.reset();
    await element.advance(1);
    expect(element.progress).to.equal(0);
    expect(element.hasAttribute('progress')).to.be.false;
  });

  it('resolves at once without timed steps', async () => {
    const element = await show({ effect: 'magnet' });
    const ended = record(element, 'ended');
    await element.play();
    await element.reverse();
    expect([element.paused, ended.length]).to.eql([false, 0]);
  });
});
