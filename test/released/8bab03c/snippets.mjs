// Frozen: snippets from the manual of release 8bab03c, each with properties that its element then has.

export const SNIPPETS = {
  bricks: {
    markup: `<pixel-blocks src="waves.jpg" alt="Waves" look="brick" grid="32"></pixel-blocks>`,
    properties: { look: 'brick', grid: 32 },
  },
  'a palette': {
    markup: `<pixel-blocks src="lake.jpg" alt="A lake" grid="95" palette="8"></pixel-blocks>`,
    properties: { palette: 8 },
  },
  'a ripple': {
    markup: `<pixel-blocks src="photo.jpg" alt="Coffee" effect="ripple" ripple-speed="0.8"></pixel-blocks>`,
    properties: { effect: 'ripple', rippleSpeed: 0.8 },
  },
  'a picture that shatters once': {
    markup: `<pixel-blocks src="photo.jpg" alt="Coffee" effect="shatter" trigger="click" once></pixel-blocks>`,
    properties: { effect: 'shatter', trigger: 'click', once: true },
  },
  'the gallery': {
    markup: `<pixel-blocks id="gallery" transition="flip" duration="1.2" effect="none" fit="cover" controls>
  <img src="photo.jpg" alt="A cup of coffee" />
  <img src="cat.jpg" alt="A cat" loading="lazy" />
  <img src="rocket.jpg" alt="A rocket" loading="lazy" />
</pixel-blocks>`,
    properties: { transition: 'flip', duration: 1.2, controls: true },
  },
  'the card': {
    markup: `<article id="card" style="width: 18rem; padding: 1rem; border: 1px solid">
  <pixel-blocks
    effect="flip"
    trigger="hover"
    trigger-target="card"
    sweep="pointer"
    duration="0.8"
    fit="cover"
  >
    <img src="photo.jpg" alt="A cup of coffee" />
    <img src="cat.jpg" alt="The café's cat" />
  </pixel-blocks>
  <h3><a href="#visit">Visit the café</a></h3>
</article>`,
    properties: { effect: 'flip', triggerTarget: 'card', sweep: 'pointer', offsetWidth: 288 },
  },
  'a heading with a link': {
    markup: `<h1 style="font: 800 3rem system-ui">
  <pixel-blocks effect="magnet">Type that <a href="#more">gets out of the way</a></pixel-blocks>
</h1>`,
    properties: { effect: 'magnet' },
  },
};
