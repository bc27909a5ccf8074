import { expect } from '@open-wc/testing';
import { Playhead } from '../../src/playback/playhead.js';
import { Trigger } from '../../src/playback/trigger.js';

const [ASSEMBLE, DISSOLVE, HOLD, MORPH] = ['arriving', 'leaving', 'waiting', 'changing'].map((kind, id) => ({
  id,
  kind,
}));

function triggerOf(effects, settings = {}, inputs = {}) {
  const events = [];
  const playhead = new Playhead((type) => events.push(type));
  const trigger = new Trigger(playhead);
  const update = (list = effects, more = {}) =>
    trigger.update({
      settings: { trigger: 'visible', duration: 1, easing: 'auto', loop: false, ...settings },
      inForce: { effects: list, isMotionReduced: !!settings.isMotionReduced },
      ...{ slideCount: 1, slideShift: 0, hasTarget: false, isReady: true, ...inputs, ...more },
    });
  update();
  return { playhead, trigger, update, events };
}

describe('a trigger', () => {
  it('"visible" runs once, in steps of any size', () => {
    const { playhead, events } = triggerOf([ASSEMBLE]);
    for (let step = 0; step < 144; step++) playhead.step(1 / 144);
    expect([playhead.progress, playhead.isRunning, events]).to.eql([1, false, ['play', 'ended']]);
  });

  it('"hover" starts where the picture is whole, and with "once" never goes back', () => {
    const { playhead, trigger } = triggerOf([ASSEMBLE], { trigger: 'hover', once: true });
    expect(playhead.progress).to.equal(1);
    trigger.setActive(true);
    playhead.step(1);
    expect([trigger.setActive(false), playhead.progress]).to.eql([false, 0]);
  });

  it('plays a loop whose ends differ there and back', () => {
    const { playhead } = triggerOf([DISSOLVE], { loop: true });
    playhead.step(1.25);
    expect(playhead.progress).to.equal(0.75);
  });

  it('keeps a seek through a change of effect, until it is committed', () => {
    const { playhead, trigger, update } = triggerOf([ASSEMBLE]);
    trigger.seek(0.5);
    update([DISSOLVE]);
    expect(playhead.progress).to.equal(0.5);
    update([ASSEMBLE]);
    expect(playhead.progress).to.equal(0);
  });

  it('leaves the picture whole and still when motion is reduced', () => {
    const { playhead, trigger } = triggerOf([ASSEMBLE], { isMotionReduced: true });
    expect([trigger.kind, playhead.moment.isHome, playhead.isRunning]).to.eql(['manual', true, false]);
  });

  it('keeps a slideshow on its slide when another joins before it', () => {
    const { playhead, update } = triggerOf([HOLD, MORPH], {}, { slideCount: 3 });
    playhead.step(2.5);
    update(undefined, { slideCount: 4, slideShift: 1 });
    expect(playhead.moment).to.include({ slide: 2, change: 0 });
  });

  it('"scroll" runs from entering the view to leaving it', () => {
    const { playhead, trigger } = triggerOf([DISSOLVE], { trigger: 'scroll' });
    const page = { offset: 1000, length: 100, viewLength: 500, contentLength: 3000, firstScrolled: 0 };
    const seen = [500, 800, 1100].map(
      (scrolled) => (trigger.scrollTo({ ...page, scrolled }), playhead.progress),
    );
    expect(seen).to.eql([0, 0.5, 1]);
  });
});
