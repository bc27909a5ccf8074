// Tests count on the machine for Latin letters only. ../sources/files/make.sh makes the font for the rest.

/** A font family with a full block (█), a green square emoji (🟩) and an Arabic letter that joins (ب). */
export const BEYOND_LATIN = 'BeyondLatin';

const font = new FontFace(BEYOND_LATIN, 'url(/test/sources/files/beyond-latin.ttf)', {
  weight: '1 1000',
  // Left unlimited, this font would set the height of every line.
  unicodeRange: 'U+2588, U+1F7E9, U+0628, U+200C',
});
document.fonts.add(await font.load());
