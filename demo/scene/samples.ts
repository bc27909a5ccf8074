/** The artwork, by file name. Stored links name these files, so none may be renamed or removed. */
export const SAMPLES: Record<string, { label: string; alt: string; poster?: string }> = {
  'colosseum.jpg': { label: 'Colosseum', alt: 'The Colosseum at sunset' },
  'dune.jpg': { label: 'Dune', alt: 'Walkers on an orange dune' },
  'city.jpg': { label: 'City', alt: 'A skyline at dusk, mirrored in a bay' },
  'waves.jpg': { label: 'Waves', alt: 'A print of blue waves' },
  'lake.jpg': { label: 'Lake', alt: 'Snowy peaks over a lake' },
  'photo.jpg': { label: 'Coffee', alt: 'A cup of coffee' },
  'cat.jpg': { label: 'Cat', alt: 'A tabby cat' },
  'rocket.jpg': { label: 'Launch', alt: 'A rocket on its launch pad' },
  'mark.svg': { label: 'Mark', alt: 'A cube made of cubes' },
  'logo.svg': { label: 'Logo', alt: 'pixel-blocks' },
  'video.webm': { label: 'Video', alt: 'A sunset over the sea' },
  'model.glb': { label: 'Model', alt: 'A toy rocket', poster: 'model.webp' },
};

const BOLD = '800 96px system-ui';

/** Fonts that every visitor has, with their labels. */
export const FONTS: Record<string, string> = {
  [BOLD]: 'Bold',
  '300 96px system-ui': 'Light',
  'italic 700 96px Georgia,serif': 'Italic serif',
  '700 96px ui-monospace,monospace': 'Monospace',
};

/** Reads on both light and dark. */
export const TEXT_LOOK = { color: '#ff2e7e', font: BOLD };
