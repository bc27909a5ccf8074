// The shipped typings: flat files that hold the public declarations and nothing else.
import ts from 'typescript';
import { declarationsOf, exportsOf } from '../manifest/source.mjs';

/**
 * The declarations of what an entry exports, and of the local types that those name.
 * @param {string} entry
 */
function flatten(entry) {
  const kept = new Set();
  const keep = (file, name) => {
    for (const statement of file.statements) {
      if (statement.name?.text !== name || kept.has(statement)) continue;
      kept.add(statement);
      for (const word of statement.getText().match(/\b[A-Z]\w+/g)) keep(file, word);
    }
  };
  for (const [name, symbol] of exportsOf(entry)) keep(declarationsOf(symbol), name);
  const body = [...kept].map((statement) => statement.getFullText().trim()).join('\n');
  const isUsed = ({ name }) => new RegExp(`\\b${name.text}\\b`).test(body);
  const imports = [...new Set([...kept].map((statement) => statement.getSourceFile()))]
    .flatMap((file) => file.statements.filter(ts.isImportDeclaration))
    .filter(({ moduleSpecifier }) => !moduleSpecifier.text.startsWith('.'))
    .filter(({ importClause }) => importClause?.namedBindings.elements.some(isUsed));
  // Without `export {}`, a declaration file exports its local types too.
  return [...imports.map((statement) => statement.getText()), 'export {};', body, ''].join('\n');
}

/** `string & {}` lets any string in, and keeps the keywords in completion lists. */
function assignable({ type }) {
  return `${type.text}${/\bstring\b/.test(type.text) ? '' : ' | (string & {})'} | null | undefined`;
}

function commentOn({ description, default: fallback }) {
  return `  /**\n   * ${description}${fallback ? `\n   * @default ${fallback}` : ''}\n   */`;
}

function settings({ attributes }) {
  const accessors = attributes.map(
    (each) => `${commentOn(each)}
  get ${each.fieldName}(): ${each.type.text};
  set ${each.fieldName}(value: ${assignable(each)});`,
  );
  return `interface Settings {\n${accessors.join('\n')}\n}\n`;
}

function jsx({ tagName, attributes, members, events }) {
  const props = [
    ...attributes.flatMap((each) =>
      [...new Set([each.name, each.fieldName])].map(
        (name) => `${commentOn(each)}\n  '${name}'?: ${assignable(each)};`,
      ),
    ),
    ...members
      .filter((each) => each.kind === 'field' && !each.attribute && !each.readonly && !each.static)
      .map((each) => `${commentOn(each)}\n  ${each.name}?: PixelBlocks['${each.name}'] | null;`),
    ...events.map(
      (each) =>
        `${commentOn(each)}\n  on${each.name}?: (event: PixelBlocksEventMap['${each.name}']) => void;`,
    ),
  ];
  const synthetic = events.map(({ name }) => `'on${name[0].toUpperCase()}${name.slice(1)}'`).join(' | ');
  return `import type { DetailedHTMLProps, HTMLAttributes } from 'react';
import type { PixelBlocks, PixelBlocksEventMap } from './element.js';

/** React's own \`onLoad\` and the like never fire on a custom element: write \`onload\`. */
type CommonProps = Omit<DetailedHTMLProps<HTMLAttributes<PixelBlocks>, PixelBlocks>, ${synthetic}>;

export interface PixelBlocksProps extends CommonProps {
${props.join('\n')}
}

declare module 'react' {
  namespace JSX {
    interface IntrinsicElements {
      '${tagName}': PixelBlocksProps;
    }
  }
}

export {};
`;
}

/** @returns {Record<string, string>} the text of each file, by its path in dist */
export function typings(element) {
  return {
    'esm/element.d.ts': flatten('src/element/index.ts') + settings(element),
    'esm/dom.d.ts': flatten('src/dom/index.ts'),
    'esm/workers.d.ts': flatten('src/workers/index.ts'),
    'esm/index.d.ts': `import type { PixelBlocks } from './element.js';

export * from './element.js';

declare global {
  interface HTMLElementTagNameMap {
    '${element.tagName}': PixelBlocks;
  }
}
`,
    'esm/jsx.d.ts': jsx(element),
    'tools/vite.d.ts': `/** Makes \`import shader from './name.wgsl'\` give the \`shader\` of an effect. */
export default function pixelBlocks(options?: { include?: RegExp }): { name: string };
`,
    'tools/wgsl.d.ts': `declare module '*.wgsl' {
  const shader: import('pixel-blocks').EffectShader;
  export default shader;
}
`,
    // So that a plain `import 'pixel-blocks/jsx'` also runs.
    'esm/jsx.js': 'export {};\n',
  };
}
