// Reads the source: types and JSDoc through the compiler, and the settings tables by running them.
import { join } from 'node:path';
import ts from 'typescript';
import { runnerImport } from 'vite';
import { shaderPlugins } from '../build.mjs';
import { ROOT } from '../root.mjs';

const { config } = ts.readConfigFile(join(ROOT, 'tsconfig.json'), ts.sys.readFile);
const { options, fileNames } = ts.parseJsonConfigFileContent({ ...config, include: ['src'] }, ts.sys, ROOT);
const program = ts.createProgram(fileNames, {
  ...options,
  noEmit: false,
  declaration: true,
  emitDeclarationOnly: true,
  stripInternal: true,
});
export const checker = program.getTypeChecker();
const emitted = new Map();

/** @param {string} path */
export async function run(path) {
  const { module } = await runnerImport(join(ROOT, path), {
    root: ROOT,
    configFile: false,
    plugins: shaderPlugins(),
  });
  return module;
}

/** What a module exports, by name, followed to where it is declared. @param {string} path */
export function exportsOf(path) {
  const module = checker.getSymbolAtLocation(program.getSourceFile(join(ROOT, path)));
  return new Map(
    checker
      .getExportsOfModule(module)
      .map((symbol) => [
        symbol.name,
        symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol,
      ]),
  );
}

/** @param {ts.Symbol} symbol of a type or an interface */
export function propertiesOf(symbol) {
  return checker.getPropertiesOfType(checker.getDeclaredTypeOfSymbol(symbol));
}

/** @param {ts.Symbol} symbol */
export function descriptionOf(symbol) {
  const text = ts.displayPartsToString(symbol.getDocumentationComment(checker)).replace(/\s+/g, ' ');
  if (!text) throw new Error(`${symbol.name} is public, and so needs a JSDoc comment.`);
  return text;
}

/** Aliases are spelled out, as the package exports few of them. @param {ts.Type} type */
export function textOf(type) {
  const { NoTruncation, InTypeAlias, UseSingleQuotesForStringLiteralType } = ts.TypeFormatFlags;
  return checker.typeToString(
    type,
    undefined,
    NoTruncation | InTypeAlias | UseSingleQuotesForStringLiteralType,
  );
}

/** The value of the one top-level constant of this name that is a number, or a table of numbers. */
export function constantOf(name, key) {
  const found = program
    .getSourceFiles()
    .filter((file) => !file.isDeclarationFile)
    .flatMap((file) => file.statements.filter(ts.isVariableStatement))
    .flatMap((statement) => statement.declarationList.declarations)
    .filter((declaration) => declaration.name.getText() === name);
  if (found.length !== 1) throw new Error(`The reference needs one ${name}, and src has ${found.length}.`);
  const [{ initializer }] = found;
  const node = key
    ? initializer.properties.find((property) => property.name.getText() === key).initializer
    : initializer;
  if (!ts.isNumericLiteral(node)) throw new Error(`The reference needs ${name} to be a plain number.`);
  return Number(node.text);
}

/** The declaration file of the module that declares a symbol. @param {ts.Symbol} symbol */
export function declarationsOf(symbol) {
  const file = symbol.declarations[0].getSourceFile();
  if (!emitted.has(file)) {
    program.emit(file, (name, text) =>
      emitted.set(file, ts.createSourceFile(name, text, ts.ScriptTarget.Latest, true)),
    );
  }
  return emitted.get(file);
}

/** The names of the packages that the source imports. */
export function importedPackages() {
  return fileNames
    .flatMap((name) => ts.preProcessFile(ts.sys.readFile(name)).importedFiles)
    .flatMap(({ fileName }) => /^(?:@[\w-]+\/)?[\w-]+(?=\/|$)/.exec(fileName) ?? []);
}
