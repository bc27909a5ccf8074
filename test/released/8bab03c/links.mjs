// Frozen: addresses and files that people have stored since release 8bab03c.

/** Each with properties that its element then has. */
export const LINKS = {
  'playground.html#v=1&src=waves.jpg&look=brick&grid=32&palette=8&effect=wave&camera-yaw=22': {
    src: 'waves.jpg',
    look: 'brick',
    palette: 8,
    cameraYaw: 22,
  },
  'embed.html?src=dune.jpg&src=city.jpg&alt=Places&effect=flip+hold&sweep=center&fit=cover&grid=24': {
    effect: 'flip hold',
    sweep: 'center',
    childElementCount: 2,
  },
};

export const SAMPLES = ['city.jpg', 'colosseum.jpg', 'dune.jpg', 'lake.jpg', 'waves.jpg'];

/** A visitor's own file, as the playground keeps it in IndexedDB, and the link that names it. */
export const STORED_FILES = [
  {
    database: 'pixel-blocks',
    store: 'files',
    key: '2t-loyw3v28/my dot.svg',
    file: {
      name: 'my dot.svg',
      type: 'image/svg+xml',
      lastModified: 1_700_000_000_000,
      text: '<svg xmlns="http://www.w3.org/2000/svg" width="64" height="64"><circle cx="32" cy="32" r="30"/></svg>',
    },
    link: 'playground.html#v=1&file=my+dot.svg&stamp=2t-loyw3v28',
  },
];
