// The Custom Elements Manifest, with three keys of our own on attributes: accepts, options and range.
import ts from 'typescript';
import { checker, descriptionOf, exportsOf, propertiesOf, run, textOf } from './source.mjs';

const ELEMENT_MODULE = 'dist/esm/element.js';

/** The type of an effect's setting, which has no declaration of its own to read. */
function typeOf({ default: fallback, options = [], range }) {
  const words = options.map((option) => `'${option}'`);
  return !range && !words.length ? typeof fallback : [...(range ? ['number'] : []), ...words].join(' | ');
}

async function readAttributes() {
  const { allSettings } = await run('src/settings/attributes.ts');
  const own = propertiesOf(exportsOf('src/settings/table.ts').get('Settings'));
  const symbols = new Map(own.map((each) => [each.name, each]));
  return allSettings().map(({ attribute, property, setting, declared }) => ({
    name: attribute,
    fieldName: property,
    description: declared?.description ?? descriptionOf(symbols.get(property)),
    type: {
      text:
        declared || property === 'transition'
          ? typeOf(setting)
          : textOf(checker.getTypeOfSymbol(symbols.get(property))),
    },
    // The format asks for source text.
    default: JSON.stringify(setting.default),
    accepts: setting.accepts,
    options: setting.options,
    range: setting.range?.map((end) => (Number.isFinite(end) ? end : null)),
  }));
}

/** @param {ts.ClassElement} node */
function isPublic(node) {
  const { NonPublicAccessibilityModifier, Override } = ts.ModifierFlags;
  const isHidden = ts.getCombinedModifierFlags(node) & (NonPublicAccessibilityModifier | Override);
  return node.name && ts.isIdentifier(node.name) && !isHidden && !ts.isSetAccessor(node);
}

/** @param {ts.ClassElement} node */
function readMember(node) {
  const symbol = checker.getSymbolAtLocation(node.name);
  const common = {
    name: symbol.name,
    description: descriptionOf(symbol),
    static: ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Static ? true : undefined,
  };
  if (ts.isMethodDeclaration(node)) {
    const parameters = node.parameters.map((parameter) => ({
      name: parameter.name.getText(),
      optional: parameter.questionToken ? true : undefined,
      type: { text: parameter.type.getText() },
    }));
    return { kind: 'method', ...common, parameters, return: { type: { text: node.type.getText() } } };
  }
  return {
    kind: 'field',
    ...common,
    type: { text: node.type?.getText() ?? textOf(checker.getTypeOfSymbol(symbol)) },
    default: node.initializer?.getText(),
    readonly: ts.isGetAccessor(node) && !symbol.declarations.some(ts.isSetAccessor) ? true : undefined,
  };
}

/** Tags like `@csspart name - Description`. @param {ts.Symbol} symbol */
function readTags(symbol, tag) {
  return symbol
    .getJsDocTags()
    .filter(({ name }) => name === tag)
    .map(({ text }) => {
      const [, name, description] = /^(\w[\w-]*)?\s*-?\s*(.*)$/s.exec(ts.displayPartsToString(text));
      return { name: name ?? '', description };
    });
}

export async function readManifest() {
  const exported = exportsOf('src/element/index.ts');
  const element = exported.get('PixelBlocks');
  const attributes = await readAttributes();
  const fields = attributes.map(({ name, fieldName, description, type, default: fallback }) => ({
    kind: 'field',
    name: fieldName,
    description,
    type,
    default: fallback,
    attribute: name,
    reflects: name !== 'progress',
  }));
  const declaration = {
    kind: 'class',
    name: element.name,
    description: descriptionOf(element),
    customElement: true,
    tagName: readTags(element, 'tagname')[0].name,
    superclass: { name: 'LitElement', package: 'lit' },
    attributes,
    members: [...fields, ...element.valueDeclaration.members.filter(isPublic).map(readMember)],
    events: propertiesOf(exported.get('PixelBlocksEventMap')).map((event) => ({
      name: event.name,
      description: descriptionOf(event),
      type: { text: textOf(checker.getTypeOfSymbol(event)) },
    })),
    slots: readTags(element, 'slot'),
    cssParts: readTags(element, 'csspart'),
    cssStates: readTags(element, 'cssstate'),
  };
  const reference = { name: element.name, module: ELEMENT_MODULE };
  const classExport = { kind: 'js', name: element.name, declaration: reference };
  return {
    schemaVersion: '2.1.0',
    modules: [
      {
        kind: 'javascript-module',
        path: ELEMENT_MODULE,
        declarations: [declaration],
        exports: [classExport],
      },
      {
        kind: 'javascript-module',
        path: 'dist/esm/index.js',
        exports: [
          classExport,
          { kind: 'custom-element-definition', name: declaration.tagName, declaration: reference },
        ],
      },
    ],
  };
}
