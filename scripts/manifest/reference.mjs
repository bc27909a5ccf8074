// Fills the {{blanks}} of reference.template.md.
import { readFileSync } from 'node:fs';
import { checker, constantOf, descriptionOf, exportsOf, propertiesOf, run, textOf } from './source.mjs';

const code = (text) => (text ? `\`${text}\`` : '');

function table(heads, rows) {
  return [heads, heads.map(() => '---'), ...rows]
    .map((cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`)
    .join('\n');
}

function attributeTable(attributes) {
  const rows = attributes.map(({ name, default: source, accepts, options = [], description }) => {
    const fallback = JSON.parse(source);
    // Zero is how `width` and `height` say that they are not set.
    const isUnset = fallback === false || (fallback === 0 && ['width', 'height'].includes(name));
    const takes = accepts.replace(/[\w-]+/g, (word) => (options.includes(word) ? code(word) : word));
    return [code(name), isUnset ? '' : code(`${fallback}`), takes, description];
  });
  return table(['Attribute', 'Default', 'Takes', 'Meaning'], rows);
}

function memberTable(members) {
  const rows = members.map((member) => {
    const list = member.parameters?.map(
      ({ name, optional, type }) => `${name}${optional ? '?' : ''}: ${type.text}`,
    );
    const name = `${member.static ? 'PixelBlocks.' : ''}${member.name}${list ? `(${list.join(', ')})` : ''}`;
    const { text } = member.type ?? member.return.type;
    return [code(name), code(text) + (member.readonly ? ', read-only' : ''), member.description];
  });
  return table(['Member', 'Type', 'Meaning'], rows);
}

/** A line for each exported data type, with a list of its documented members. */
function typeList() {
  const entries = [...exportsOf('src/element/index.ts')].filter(
    ([name]) => !/^(PixelBlocks|Effect)/.test(name),
  );
  return entries
    .map(([name, symbol]) => {
      const type = checker.getDeclaredTypeOfSymbol(symbol);
      const members = type.isUnion() ? [] : propertiesOf(symbol);
      const isDocumented = (each) => each.getDocumentationComment(checker).length;
      const shape = members.map((each) => `${each.name}: ${each.valueDeclaration.type.getText()}`).join(', ');
      return [
        `- ${code(name)}: ${code(shape ? `{ ${shape} }` : textOf(type))}. ${isDocumented(symbol) ? descriptionOf(symbol) : ''}`,
        ...members.filter(isDocumented).map((each) => `  - ${code(each.name)}: ${descriptionOf(each)}`),
      ].join('\n');
    })
    .join('\n');
}

export async function writeReference({ attributes, members, events, slots, cssParts, cssStates }) {
  const { definitions, effectSettings, isTimed } = await run('src/effects/index.ts');
  const template = readFileSync(new URL('reference.template.md', import.meta.url), 'utf8');
  // A setting that two effects share is listed with the first.
  const unlisted = new Set(attributes);
  const section = (effect) => {
    const isOwn = ({ name }) => effect.bound.some(({ attribute }) => attribute === name);
    const own = attributes.filter((each) => isOwn(each) && unlisted.delete(each));
    const summary = `${isTimed(effect) ? 'Timed' : 'Live'}. ${effect.description}`;
    return [`### ${code(effect.name)}`, summary, ...(own.length ? [attributeTable(own)] : [])].join('\n\n');
  };
  const blanks = {
    attributes: () => attributeTable(attributes.filter(({ fieldName }) => !effectSettings.has(fieldName))),
    effects: () => [...definitions.values()].map(section).join('\n\n'),
    members: () => memberTable(members.filter(({ attribute }) => !attribute)),
    types: typeList,
    events: () =>
      table(
        ['Event', 'Type', 'When'],
        events.map(({ name, type, description }) => [code(name), code(type.text), description]),
      ),
    slot: () => slots[0].description,
    selectors: () =>
      table(
        ['Selector', 'Matches'],
        [
          ...cssParts.map(({ name, description }) => [code(`::part(${name})`), description]),
          ...cssStates.map(({ name, description }) => [code(`:state(${name})`), description]),
        ],
      ),
    constant: (name, key) => constantOf(name, key).toLocaleString('en'),
  };
  const text = template.replace(/{{(.+?)}}/g, (_, blank) => {
    const [name, ...words] = blank.split(' ');
    return blanks[name](...words);
  });

  const codes = checker.getDeclaredTypeOfSymbol(exportsOf('src/element/index.ts').get('FailureCode')).types;
  const missing = codes.map(({ value }) => value).filter((value) => !template.includes(`| ${code(value)} `));
  if (missing.length)
    throw new Error(`scripts/manifest/reference.template.md has no place for: ${missing.join(', ')}`);
  return `<!-- Written by \`npm run manifest\`, from the source and scripts/manifest/reference.template.md. -->\n\n${text}`;
}
