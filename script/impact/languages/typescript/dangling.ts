// Code that still uses what a change deletes, hides or gives other parameters.
import { unique } from '../../../base/collections.ts';
import type { Seed } from '../../analyser.ts';
import type { DanglingUse } from '../../gate-facts.ts';
import type { Sides } from '../../sides.ts';
import type { SourceFile } from '../../source-file.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { type Access, accessAt } from './accesses.ts';
import { classOf } from './classes.ts';
import { definitionsOf } from './definitions.ts';
import { effectsOf } from './effects.ts';
import { DEFAULT, exportsOf, importAt, isExported, moduleLoadedBy, specifierOf, WHOLE } from './exports.ts';
import { asUnit } from './framework.ts';
import { definitionHolding } from './holders.ts';
import { definitionsExportedBy } from './links.ts';
import { membersAmong, parentsOf } from './members.ts';
import { argumentsOf, callOf, isFunction, lastName, parametersOf, partOf } from './nodes.ts';
import { loadsOf } from './references.ts';
import { occurrencesIn, rootOf } from './tree.ts';
import type { Unit } from './unit.ts';
import { isDeclared, type Value } from './value.ts';

/** True if the source shows all of its members. */
function isClosed(value: Value): boolean {
  if (value.kind === 'module') return exportsOf(value.file).stars.every(moduleLoadedBy);
  if (!isDeclared(value)) return false;
  const hasParents =
    value.node.children.some(({ type }) => /^(spread_element|extends_type_clause)$/.test(type)) ||
    !!value.node.child('class_heritage')?.child('extends_clause');
  return !hasParents || (parentsOf(value).length > 0 && parentsOf(value).every(isClosed));
}

function lacksMember(access: Access, name: string): boolean {
  const receivers = access.receivers();
  return receivers.length > 0 && receivers.every(isClosed) && membersAmong(receivers, name, access.node).length === 0;
}

function isUnresolved(name: SyntaxNode, before: SyntaxNode): boolean {
  const access = accessAt(name);
  if (access) return lacksMember(access, name.text);
  const definitions = definitionsOf(name);
  if (definitions.length === 0) return !(name.text in globalThis);
  return definitions.every((definition) => {
    const source = importAt(definition);
    const taken = accessAt(
      definition.parent?.type === 'pair_pattern' ? (definition.parent.children[0] as SyntaxNode) : definition,
    );
    if (taken) return lacksMember(taken, (definition.parent?.field('key') ?? definition).text);
    const load = source?.statement ?? partOf(definition.parent, 'value');
    const specifier = load && specifierOf(load);
    const file = load && moduleLoadedBy(load);
    // A specifier that led into the project before, and now leads nowhere, has not become a library's.
    if (!file) return specifier !== undefined && before.file.text.includes(load?.text as string);
    const isCommon = !file.text.match(/^export\b/m) && (source?.imported === DEFAULT || source?.imported === WHOLE);
    return source?.imported !== undefined && !isCommon && isClosed({ kind: 'module', file });
  });
}

function sureUsesOf(definitions: SyntaxNode[]): SyntaxNode[] {
  const uses = definitions.flatMap((definition) => effectsOf(definition, 'test'));
  return uses.filter(({ confidence, via }) => confidence === 'certain' && !via).map(({ node }) => node);
}

/** What reads in head as a use did in base, and now names nothing. */
function leftBehind(unit: Unit, sides: Sides): SyntaxNode[] {
  const definitions = unit.kind === 'export' ? definitionsExportedBy(unit) : unit.definitions;
  return sureUsesOf(definitions).flatMap((use) => {
    const file = sides.head.file(sides.listedPath(use.file), use.file.repo);
    const word = lastName(use);
    const candidates = file && word ? occurrencesIn(file, word) : [];
    return candidates.filter((name) => {
      const same = accessAt(name)?.node ?? name;
      return same.type === use.type && same.text === use.text && !importAt(name) && isUnresolved(name, use);
    });
  });
}

/** The `import('./Orders')` that head still has, though the file is gone. */
function lazyLoadsLeft(gone: SourceFile, sides: Sides): SyntaxNode[] {
  if (sides.head.file(gone.path, gone.repo)) return [];
  return loadsOf(gone, 'main', /\bimport\(/)
    .filter(({ text }) => text.startsWith('import('))
    .flatMap((load) => {
      const file = sides.head.file(sides.listedPath(load.file), load.file.repo);
      const offset = file?.text.indexOf(load.text) ?? -1;
      const kept = file && offset >= 0 ? rootOf(file).at(offset + 'import'.length).parent : undefined;
      return kept && specifierOf(kept) && !moduleLoadedBy(kept) ? kept : [];
    });
}

function takes(callable: SyntaxNode, count: number): boolean {
  const parameters = parametersOf(callable);
  const isRest = (parameter: SyntaxNode): boolean => parameter.field('pattern')?.type === 'rest_pattern';
  const least =
    parameters.findLastIndex((each) => each.type !== 'optional_parameter' && !each.field('value') && !isRest(each)) + 1;
  return (
    count >= least && (count <= parameters.length || parameters.some(isRest) || /\barguments\b/.test(callable.text))
  );
}

/** The calls that fitted the old parameters and do not fit the new ones. */
function misfits(unit: Unit, earlier: Unit): SyntaxNode[] {
  const [callable, old] = [unit, earlier].map(
    ({ node }) => partOf(node, 'value') ?? partOf(node.children[0], 'right') ?? node,
  );
  if (!callable || !old || !isFunction(callable) || !isFunction(old)) return [];
  if (callable.field('parameters')?.text === old.field('parameters')?.text) return [];
  const owner = unit.name === 'constructor' ? classOf(unit) : undefined;
  const className = owner && definitionHolding(owner);
  return sureUsesOf(className ? [className] : unit.definitions).filter((use) => {
    const call = callOf(use);
    const given = argumentsOf(call);
    const isCounted = call?.child('arguments') && given.every(({ type }) => type !== 'spread_element');
    return isCounted && takes(old, given.length) && !takes(callable, given.length);
  });
}

export function danglingUses(seeds: Seed[], sides: Sides): DanglingUse[] {
  const old = seeds
    .flatMap(({ declaration }) => asUnit(declaration) ?? [])
    .filter(({ file }) => file.codebase === sides.base);
  const loads = unique(old, ({ file }) => file).flatMap((declaration) =>
    lazyLoadsLeft(declaration.file, sides).map(
      ({ file, line }): DanglingUse => ({ declaration, cause: 'deleted', file, line }),
    ),
  );
  return [...loads, ...brokenUses(seeds, sides)];
}

function brokenUses(seeds: Seed[], sides: Sides): DanglingUse[] {
  return seeds.flatMap(({ declaration, status, other }): DanglingUse[] => {
    const [unit, twin] = [asUnit(declaration), other && asUnit(other)];
    if (!unit) return [];
    const report = (cause: DanglingUse['cause'], { file, endLine }: SyntaxNode): DanglingUse => ({
      declaration,
      cause,
      file,
      line: endLine,
    });
    if (status === 'deleted') return leftBehind(unit, sides).map((use) => report('deleted', use));
    if (!twin) return [];
    if (unit.file.codebase === sides.base) {
      if (unit.file.path !== twin.file.path) return leftBehind(unit, sides).map((use) => report('deleted', use));
      return isExported(unit.definitions) && !isExported(twin.definitions)
        ? leftBehind(unit, sides).map((use) => report('hidden', use))
        : [];
    }
    // Plain JavaScript runs a call with any number of arguments.
    const isChecked = (use: SyntaxNode): boolean => [use, unit].every(({ file }) => /\.[cm]?tsx?$/.test(file.path));
    return misfits(unit, twin).map((use) => ({
      ...report('signature', use),
      confidence: isChecked(use) ? 'certain' : 'likely',
    }));
  });
}
