// Completion in HTML: custom data for VS Code, and web-types for JetBrains IDEs.

const isFlag = ({ type }) => type.text === 'boolean';

function describe(attribute) {
  const fallback = JSON.parse(attribute.default);
  const parts = [attribute.description, !isFlag(attribute) && `Takes ${attribute.accepts}.`];
  return [...parts, fallback && `Default: \`${fallback}\`.`].filter(Boolean).join('\n\n');
}

function customData({ tagName, description, attributes }) {
  const entries = attributes.map((each) => ({
    name: each.name,
    description: { kind: 'markdown', value: describe(each) },
    values: each.options?.map((name) => ({ name })),
    valueSet: isFlag(each) ? 'v' : undefined,
  }));
  return {
    version: 1.1,
    tags: [{ name: tagName, description: { kind: 'markdown', value: description }, attributes: entries }],
  };
}

function webTypes({ tagName, description, attributes, members, events, slots, cssParts }, { name, version }) {
  const typed = (each) => ({ name: each.name, description: each.description, type: each.type.text });
  const element = {
    name: tagName,
    description,
    attributes: attributes.map((each) => ({
      name: each.name,
      description: describe(each),
      value: isFlag(each)
        ? { kind: 'no-value' }
        : { type: each.type.text, default: `${JSON.parse(each.default)}` },
    })),
    slots,
    js: {
      properties: members
        .filter((each) => each.kind === 'field' && !each.static)
        .map((each) => ({ ...typed(each), 'read-only': each.readonly })),
      events: events.map(typed),
    },
    css: { parts: cssParts },
  };
  return {
    name,
    version,
    'js-types-syntax': 'typescript',
    'description-markup': 'markdown',
    contributions: { html: { elements: [element] } },
  };
}

/** @returns {Record<string, string>} the text of each file, by its path in dist */
export function editorData(element, packageJson) {
  return {
    'vscode.html-custom-data.json': JSON.stringify(customData(element), null, 2),
    'web-types.json': JSON.stringify(webTypes(element, packageJson), null, 2),
  };
}
