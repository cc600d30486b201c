// What a name refers to, by Python's rules of scope and import.
import { groupBy, isDefined, oncePer, remember } from '../../../base/collections.ts';
import type { SourceFile } from '../../source-file.ts';
import { SyntaxNode } from '../../syntax.ts';
import type { Definition } from '../shared/definition.ts';
import { holds } from '../shared/source.ts';
import { fileOf, findModule, type Import, submodule } from './imports.ts';
import { moduleOf } from './module.ts';
import { boundNames, isScope, ownNodes, parameterName } from './nodes.ts';
import type { LibraryValue, ModuleValue } from './values.ts';

/** The identifier that binds the name, a module of the project, or something in a library. */
export type Referent = SyntaxNode | ModuleValue | LibraryValue;

const bindersIn = oncePer((scope: SyntaxNode): Map<string, SyntaxNode[]> => {
  const body = scope.type.endsWith('_definition') ? (scope.field('body') ?? scope) : scope;
  const parameters = scope.field('parameters')?.children.map(parameterName).filter(isDefined) ?? [];
  const binders = groupBy([...parameters, ...boundNames(body)], (name) => name.text);
  if (scope.type !== 'function_definition' || !/\b(global|nonlocal)\s/.test(body.text)) return binders;
  const outer = ownNodes(body).filter((node) => /^(global|nonlocal)_statement$/.test(node.type));
  for (const name of outer.flatMap((statement) => statement.children)) binders.delete(name.text);
  return binders;
});

const globalsOf = oncePer((_: SourceFile) => new Map<string, Referent[]>());

/** True if an assignment, a parameter or the like binds the name in any scope around it. */
export function isBoundInFile(name: SyntaxNode): boolean {
  return !!name.above((scope) => (isScope(scope) || !scope.parent) && bindersIn(scope).has(name.text));
}

export function referentsOf(name: SyntaxNode, text = name.text): Referent[] {
  const { imports } = moduleOf(name.file);
  let isInnermost = true;
  for (let node = name; node.parent; node = node.parent) {
    const scope = node.parent;
    if (!isScope(scope) || (scope.type.endsWith('_definition') && node.role !== 'body')) continue;
    const isVisible = scope.type !== 'class_definition' || isInnermost;
    const binders = isVisible ? inForce(bindersIn(scope).get(text) ?? [], name, isInnermost, scope) : [];
    if (binders.length > 0) return binders;
    isInnermost = false;
  }
  const local = imports.filter(({ within }) => within && within.start <= name.start && name.start < within.end);
  const imported = local.filter((each) => each.name === text).flatMap((each) => importedBy(each, name.file));
  const found =
    imported.length > 0
      ? imported
      : remember(globalsOf(name.file), text, () => globalsNamed(text, name.file, new Set()));
  const binders = found.filter((each) => each instanceof SyntaxNode).filter((each) => each.file === name.file);
  const current = inForce(binders, name, isInnermost, moduleOf(name.file).root);
  const referents = found.filter(
    (each) => !binders.includes(each as SyntaxNode) || current.includes(each as SyntaxNode),
  );
  return referents.length > 0 ? referents : [{ kind: 'library', name: text }];
}

/** Drops the bindings that a later one surely replaces, and those that have not run yet. */
function inForce(binders: SyntaxNode[], use: SyntaxNode, isSameScope: boolean, scope: SyntaxNode): SyntaxNode[] {
  if (binders.includes(use)) return [use];
  if (!isSameScope || !/^(module|\w+_definition)$/.test(scope.type)) return binders;
  const endOf = (binder: SyntaxNode): number => (binder.above((node) => node.type === 'assignment') ?? binder).end;
  const earlier = binders.filter((binder) => endOf(binder) <= use.start);
  const blockOf = (binder: SyntaxNode): SyntaxNode => binder.above((node) => node.type === 'block') ?? scope;
  const last = earlier.findLastIndex((binder) => holds(blockOf(binder), use) && binder.parent?.type === 'assignment');
  if (earlier.length > 0) return earlier.slice(Math.max(last, 0));
  return scope.type === 'class_definition' ? [] : binders;
}

function globalsNamed(name: string, file: SourceFile, seen: Set<string>): Referent[] {
  const visit = `${file.path} ${name}`;
  if (seen.has(visit)) return [];
  seen.add(visit);
  const module = moduleOf(file);
  const imports = module.imports.filter(({ within }) => !within);
  const own = file.text.includes(name) ? (bindersIn(module.root).get(name) ?? []) : [];
  const named = imports.filter((each) => each.name === name).flatMap((each) => importedBy(each, file, seen));
  if (own.length + named.length > 0) return [...own, ...named];
  return imports
    .filter((each) => each.name === '*')
    .map((each) => findModule(each.module, file))
    .map((path) => path && fileOf(path))
    .flatMap((source) => (source ? globalsNamed(name, source, seen) : []));
}

export function importedBy({ module, member }: Import, file: SourceFile, seen = new Set<string>()): Referent[] {
  const path = findModule(module, file);
  if (!path) return [{ kind: 'library', name: member ? `${module}.${member}` : module }];
  const value: ModuleValue = { kind: 'module', ...path };
  return member ? moduleMembers(value, member, seen) : [value];
}

export function moduleMembers(module: ModuleValue, name: string, seen = new Set<string>()): Referent[] {
  const file = fileOf(module);
  const members = file ? globalsNamed(name, file, seen) : [];
  const inner = members.length === 0 && submodule(module, name);
  return inner ? [{ kind: 'module', ...inner }] : members;
}

/** What a string such as `"shop.tasks.send"` names. */
export function referentsOfPath(dotted: string, from: SourceFile): Referent[] {
  const [, module, member] = dotted.match(/^([\w.]+)[.:](\w+)$/) ?? [];
  return module ? importedBy({ name: '', module, member }, from) : [];
}

/** The definition that a referent is the name of. A local has none. */
export function definitionOf(referent: Referent): Definition | undefined {
  if (!(referent instanceof SyntaxNode)) return undefined;
  const around = moduleOf(referent.file).definitionsAt(referent);
  return around.find((definition) => definition.nameNode === referent);
}
