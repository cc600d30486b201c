import { entryFactsOf } from '../../entry-points.ts';
import type { SourceFile } from '../../source-file.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { mentions } from '../../word-search.ts';
import { exportsOf, importAt, isExported, moduleLoadedBy, specifierOf } from './exports.ts';
import { importsOf } from './modules.ts';
import { declaredBy } from './scopes.ts';
import { occurrencesIn, rootOf, SCRIPT } from './tree.ts';
import type { Unit } from './unit.ts';
import { unitAt, unitsIn } from './units.ts';

function importsIn(file: SourceFile): SyntaxNode[] {
  return rootOf(file).children.filter(({ type }) => type === 'import_statement');
}

function importTargets(file: SourceFile): Map<string, string> {
  const names = importsIn(file).flatMap((statement) => declaredBy(statement));
  return new Map(
    names.map((name) => {
      const { statement, imported } = importAt(name) ?? { statement: name };
      return [name.text, `${moduleLoadedBy(statement)?.path ?? specifierOf(statement)} ${imported}`];
    }),
  );
}

/** Those that use a name which is now imported from elsewhere. */
function reimported(file: SourceFile, before: SourceFile): Unit[] {
  const headerOf = (version: SourceFile): string => `${version.path} ${importsIn(version).map(({ text }) => text)}`;
  if (headerOf(file) === headerOf(before)) return [];
  const earlier = importTargets(before);
  const names = [...importTargets(file)].filter(([name, target]) => earlier.get(name) !== target);
  return names
    .flatMap(([name]) => occurrencesIn(file, name))
    .flatMap((node) => (node.role === 'property' ? [] : (unitAt(node) ?? [])));
}

/** Those that are exported no more, though an importer still names them. */
function withdrawn(file: SourceFile, before: SourceFile): Unit[] {
  const isWanted = (name: string): boolean =>
    mentions(
      importsOf(file).map(({ importer }) => importer),
      name,
    ).length > 0;
  const lost = [...exportsOf(before).named]
    .filter(([name, [node]]) => !exportsOf(file).named.has(name) && node?.parent?.type !== 'export_specifier')
    .map(([name]) => name);
  return unitsIn(file).filter(({ parent, name }) => !parent && lost.includes(name) && isWanted(name));
}

/** The exports of a renamed file, if its place gives them their routes or an importer still looks for them there. */
function moved(file: SourceFile, before: SourceFile): Unit[] {
  if (file.path === before.path) return [];
  const followers = importsOf(file).map(({ importer }) => importer.path);
  const isMissed = importsOf(before).some(
    ({ importer: { path } }) => file.codebase.file(path) && !followers.includes(path),
  );
  const labelsOf = (unit?: Unit): string => (unit ? entryFactsOf(unit) : []).flatMap(({ labels }) => labels).join();
  return unitsIn(file)
    .filter((unit) => !unit.parent && isExported(unit.definitions))
    .filter((unit) => isMissed || labelsOf(unit) !== labelsOf(unitsIn(before).find(({ key }) => key === unit.key)));
}

/** Registrations take effect in order, as middleware does. */
function reordered(file: SourceFile, before: SourceFile): Unit[] {
  const [current, earlier] = [file, before].map((each) =>
    unitsIn(each).filter(({ kind, node }) => kind === 'wiring' && node.type === 'call_expression'),
  ) as [Unit[], Unit[]];
  const sharedOf = (units: Unit[], others: Unit[]): Unit[] =>
    units.filter(({ key }) => others.some((other) => other.key === key));
  const order = sharedOf(earlier, current);
  return sharedOf(current, earlier).filter((unit, at) => order[at]?.key !== unit.key);
}

export function reboundSince(file: SourceFile, before: SourceFile): Unit[] {
  return SCRIPT.test(before.path)
    ? [reimported, reordered, withdrawn, moved].flatMap((find) => find(file, before))
    : [];
}
