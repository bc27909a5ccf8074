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
  'video.mp4': { label: 'Video', alt: 'A sunset over the sea' },
  'video.webm': { label: 'Video', alt: 'A sunset over the sea' },
  'model.glb': { label: 'Model', alt: 'A toy rocket', poster: 'model.webp' },
};

/** The sample video is there twice: iOS before 17.4 has no WebM, and some browsers on Linux have no H.264. */
const VIDEO_TYPES = new Map([
  ['video.mp4', 'video/mp4; codecs="avc1.640015"'],
  ['video.webm', 'video/webm; codecs="vp9"'],
]);

/** Gives the other file of the sample video, if this browser can play only that. Any other name stays as it is. */
export function playable(name: string): string {
  const plays = (file: string): boolean =>
    !!document.createElement('video').canPlayType(VIDEO_TYPES.get(file)!);
  if (!VIDEO_TYPES.has(name) || plays(name)) return name;
  return [...VIDEO_TYPES.keys()].find(plays) ?? name;
}

/** The file that goes into new scenes. Those are for other people's devices too, and more of them play MP4. */
export function sampleVideo(): string {
  return playable('video.mp4');
}

/** The samples to choose from, with the video once. */
export function offeredSamples(): string[] {
  return Object.keys(SAMPLES).filter((name) => !VIDEO_TYPES.has(name) || name === sampleVideo());
}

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
