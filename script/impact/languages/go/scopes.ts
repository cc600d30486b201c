// What a name refers to, by Go's rules of scope.
import { oncePer, remember } from '../../../base/collections.ts';
import type { SourceFile } from '../../source-file.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { mentions } from '../../word-search.ts';
import type { Definition } from '../shared/definition.ts';
import { goFileOf } from './file.ts';
import { fieldsOf, isAssigned, isFunction, slotsOf } from './nodes.ts';
import { headerOf, type Import, importsOf, packageFilesOf } from './packages.ts';

function namesDeclaredBy(node: SyntaxNode): SyntaxNode[] {
  if (/^(var|const|type)_(declaration|spec_list)$|^(for_clause|labeled_statement)$/.test(node.type)) {
    return node.children.flatMap(namesDeclaredBy);
  }
  if (/^(var|const|type)_spec$|^type_alias$/.test(node.type)) return fieldsOf(node, 'name');
  if (node.role === 'alias') return node.children;
  if (node.type === 'type_parameter_list') return node.children.flatMap((each) => fieldsOf(each, 'name'));
  const left = /^(short_var_declaration|range_clause|receive_statement)$/.test(node.type) && node.field('left');
  return left && /^\s*:=/.test(node.file.text.slice(left.end, node.end)) ? left.children : [];
}

const namesIn = oncePer((scope: SyntaxNode): { name: SyntaxNode; from: number }[] => {
  const lists = isFunction(scope) ? ['receiver', 'parameters', 'result'].map((role) => scope.field(role)) : [];
  const parameters = lists.flatMap(slotsOf).flatMap(({ name }) => name ?? []);
  const bodyStart = scope.field('body')?.start ?? scope.end;
  const visibleFrom = (child: SyntaxNode): number => {
    if (child.role === 'alias') return scope.field('value')?.end ?? child.end;
    return child.type.startsWith('type_') ? child.start : child.end;
  };
  return [
    ...parameters.map((name) => ({ name, from: bodyStart })),
    ...scope.children.flatMap((child) => namesDeclaredBy(child).map((name) => ({ name, from: visibleFrom(child) }))),
  ];
});

/** The identifier that declares a local, a parameter or a type parameter. */
export const localBinderOf = oncePer((use: SyntaxNode): SyntaxNode | undefined => {
  const { text } = use;
  for (let scope = use.parent; scope?.parent; scope = scope.parent) {
    if (/^(var|const|type)_(declaration|spec_list)$/.test(scope.type)) continue;
    const found = namesIn(scope).findLast(
      ({ name, from }) => name === use || (from <= use.start && name.text === text),
    );
    if (found) return found.name;
  }
  return undefined;
});

/** The places that name a local, besides the one that declares it. */
const mentionsOf = oncePer((binder: SyntaxNode): SyntaxNode[] => {
  const scope = binder.above(isFunction);
  if (!scope) return [];
  return goFileOf(binder.file)
    .offsetsOf(binder.text)
    .filter((offset) => binder.start < offset && offset < scope.end)
    .map((offset) => scope.at(offset))
    .filter((node) => node.type === 'identifier' && localBinderOf(node) === binder);
});

export const assignmentsTo = oncePer((binder: SyntaxNode) => mentionsOf(binder).filter(isAssigned));

/** The places that name a local, if the expression is all that its declaration gives to it. */
export function readersOfCopy(value: SyntaxNode): SyntaxNode[] | undefined {
  const list = value.parent;
  const isCopied = list?.role === 'right' && list.parent?.type === 'short_var_declaration';
  const local = isCopied ? list.parent?.field('left')?.children[list.children.indexOf(value)] : undefined;
  return local && localBinderOf(local) === local ? mentionsOf(local) : undefined;
}

const known = oncePer((_: SourceFile[]) => new Map<string, Definition[]>());

/** The package's definitions of that name, methods included. Build tags can give it several. */
export function definedIn(files: SourceFile[], name: string): Definition[] {
  return remember(known(files), name, () => mentions(files, name).flatMap((file) => goFileOf(file).named(name)));
}

export function packageMembers(files: SourceFile[] | undefined, name: string): Definition[] {
  return files ? definedIn(files, name).filter(({ kind }) => kind !== 'method') : [];
}

/** What a bare name refers to if no local hides it. */
export function globalsNamed({ file, text }: SyntaxNode): Definition[] {
  const { packageName } = headerOf(file);
  const own = packageMembers(packageFilesOf(file), text).filter(
    (each) => headerOf(each.file).packageName === packageName,
  );
  const inFile = own.filter((each) => each.file === file);
  if (own.length > 0) return inFile.length > 0 ? inFile : own;
  return importsOf(file).flatMap(({ name, files }) => (name === '.' ? packageMembers(files, text) : []));
}

export function importNamedBy(name: SyntaxNode | undefined): Import | undefined {
  if (!name?.type.endsWith('identifier')) return undefined;
  const found = importsOf(name.file).find((each) => each.name === name.text);
  return found && (name.type === 'package_identifier' || !localBinderOf(name)) ? found : undefined;
}
