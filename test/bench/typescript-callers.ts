// Compares the callers of random functions with those that the TypeScript language service finds.
// Usage: npx tsx test/bench/typescript-callers.ts CLONE TSCONFIG [COUNT] [SEED]
import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import ts from 'typescript';
import { openChange } from '../../script/change/change.ts';
import { Repository } from '../../script/change/repository.ts';
import { startParsers } from '../../script/impact/grammar.ts';
import { effectsOfUnit } from '../../script/impact/languages/typescript/effects.ts';
import { callOf, isFunction, isJsxTag, partOf } from '../../script/impact/languages/typescript/nodes.ts';
import { OWN_SCRIPT, rootOf } from '../../script/impact/languages/typescript/tree.ts';
import { unitsIn } from '../../script/impact/languages/typescript/units.ts';
import { ANALYSERS } from '../../script/impact/registry.ts';
import { Sides } from '../../script/impact/sides.ts';

const [clone, tsconfig, count = '100', seed = '1'] = process.argv.slice(2);
await startParsers();
const change = await openChange(await Repository.open(clone), { base: 'HEAD', head: 'HEAD' });
const { head } = new Sides(change, ANALYSERS);
const files = head.read(OWN_SCRIPT).filter((file) => /\.[jt]sx?$/.test(file.path));

const libraryFolder = posix.dirname(ts.getDefaultLibFilePath({}));
const readFile = (path) => (path.startsWith(libraryFolder) ? ts.sys.readFile(path) : head.file(path.slice(1))?.text);
const host = { readFile, fileExists: (path) => readFile(path) !== undefined, readDirectory: () => [] };
const { config } = ts.readConfigFile(`/${tsconfig}`, readFile);
const { options } = ts.parseJsonConfigFileContent(config, host, posix.dirname(`/${tsconfig}`));
const service = ts.createLanguageService({
  ...host,
  getCompilationSettings: () => ({ ...options, allowJs: true }),
  getScriptFileNames: () => files.map((file) => `/${file.path}`),
  getScriptVersion: () => '1',
  getScriptSnapshot: (path) => (host.fileExists(path) ? ts.ScriptSnapshot.fromString(readFile(path)) : undefined),
  getCurrentDirectory: () => '/',
  getDefaultLibFileName: ts.getDefaultLibFilePath,
});

const isAbstract = ({ kind }) => kind === ts.SyntaxKind.AbstractKeyword;
const isCalled = (node) => Boolean(callOf(node)) || isJsxTag(node.parent);
const placeOf = (node) => `${node.file.path}:${node.endLine}`;

/** The service also lists calls of the other implementations of an interface, which cannot run this one. */
function callsSibling({ fileName, textSpan }, name) {
  const checker = service.getProgram().getTypeChecker();
  const symbolAt = (path, offset) =>
    checker.getSymbolAtLocation(ts.getTouchingPropertyName(service.getProgram().getSourceFile(path), offset));
  const [own, called] = [symbolAt(`/${name.file.path}`, name.start), symbolAt(fileName, textSpan.start)].map(
    (symbol) => symbol?.valueDeclaration?.parent,
  );
  if (!own || !called || !ts.isClassLike(own) || !ts.isClassLike(called)) return false;
  const descends = (type) => type.symbol === called.symbol || (type.getBaseTypes() ?? []).some(descends);
  return !descends(checker.getTypeAtLocation(own)) && !called.modifiers?.some(isAbstract);
}

function theirCalls(name) {
  const references = service.getReferencesAtPosition(`/${name.file.path}`, name.start) ?? [];
  return references
    .filter((each) => !callsSibling(each, name))
    .flatMap(({ fileName, textSpan }) => {
      const file = files.find(({ path }) => `/${path}` === fileName);
      const word = file && rootOf(file).at(textSpan.start);
      const node = word?.role === 'property' ? word.parent : word;
      return node && isCalled(node) ? placeOf(node) : [];
    });
}

const rank = (unit) => createHash('sha1').update(`${seed} ${unit.file.path} ${unit.key}`).digest('hex');
const sample = files
  .flatMap(unitsIn)
  .filter((unit) => isFunction(partOf(unit.node, 'value') ?? unit.node) && unit.name !== 'constructor')
  .filter((unit) => unit.definitions[0]?.type.endsWith('identifier'))
  .map((unit) => [rank(unit), unit])
  .sort(([one], [other]) => one.localeCompare(other))
  .slice(0, Number(count));

const total = { functions: sample.length, same: 0, both: 0, onlyService: 0, onlyRipplegate: 0 };
for (const [, unit] of sample) {
  const theirs = new Set(theirCalls(unit.definitions[0]));
  const sure = effectsOfUnit(unit).filter(({ node, confidence }) => confidence !== 'possible' && isCalled(node));
  const ours = new Set(sure.map(({ node }) => placeOf(node)));
  const missed = [...theirs].filter((place) => !ours.has(place));
  const extra = [...ours].filter((place) => !theirs.has(place));
  total.both += theirs.size - missed.length;
  total.onlyService += missed.length;
  total.onlyRipplegate += extra.length;
  if (missed.length + extra.length === 0) total.same++;
  else console.log(`${unit.file.path}:${unit.line} ${unit.name}`, { missed, extra });
}
console.log(total);
