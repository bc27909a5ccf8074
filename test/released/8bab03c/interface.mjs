// Frozen: what the element of release 8bab03c added for scripts and style sheets.

export const METHODS = ['next', 'previous', 'goTo', 'pulse'];
export const STATIC_METHODS = ['defineEffect'];
/** Only the classic script has these on the class. */
export const SCRIPT_METHODS = ['disintegrate', 'materialize'];
/** With their values on a new element. */
export const WRITABLE = { blockGap: 0 };

/** With the keys of their `detail`. */
export const EVENTS = { change: ['index'] };

export const PARTS = ['previous', 'next'];
