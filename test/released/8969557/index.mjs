export * from './attributes.mjs';
export * from './interface.mjs';
export * from './links.mjs';
export * from './package.mjs';
export * from './snippets.mjs';
export * from './wordpress.mjs';
