/** The artwork, by file name. Stored links name these files, so none may be renamed or removed. */
export const SAMPLES = {
  'photo.jpg': { label: 'Coffee', alt: 'A cup of coffee' },
  'cat.jpg': { label: 'Cat', alt: 'A tabby cat' },
  'rocket.jpg': { label: 'Launch', alt: 'A rocket on its launch pad' },
  'mark.svg': { label: 'Mark', alt: 'A cube made of cubes' },
  'logo.svg': { label: 'Logo', alt: 'pixel-blocks' },
  'video.webm': { label: 'Video', alt: 'A sunset over the sea' },
  'model.glb': { label: 'Model', alt: 'A toy rocket' },
};

export type SampleName = keyof typeof SAMPLES;

export const FONTS = [
  '800 96px system-ui',
  'italic 700 96px Georgia,serif',
  '700 96px ui-monospace,monospace',
  '300 96px system-ui',
];

/** Reads on both light and dark. */
export const TEXT_LOOK = { color: '#ff2e7e', font: FONTS[0] };
