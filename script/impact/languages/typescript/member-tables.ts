// The members that one class, type or literal declares itself.
import { MEMBER_GROUPS } from '../../../../constants/scripts.ts';
import { groupBy, oncePer, remember } from '../../../base/collections.ts';
import type { SourceFile } from '../../source-file.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { hasModifier, isClass, isFunction, lastName, memberName, nameText, parametersOf, partOf } from './nodes.ts';
import { declaredBy, lookUp } from './scopes.ts';
import { assignmentsIn, rootOf } from './tree.ts';

/** `constructor(private orders: Orders)` */
export function isParameterProperty(node: SyntaxNode): boolean {
  const isInConstructor = node.parent?.type === 'formal_parameters' && node.parent.parent?.type === 'method_definition';
  return isInConstructor && (!!node.child('accessibility_modifier') || hasModifier(node, 'readonly'));
}

/** For `a.b = c`, the node of `b`. */
export function assignedName(assignment: SyntaxNode | undefined): SyntaxNode | undefined {
  return assignment?.type === 'assignment_expression' ? assignment.field('left')?.field('property') : undefined;
}

/** For `Order.prototype.total = x` or `order.total = x`, the function, class or initial value that gets the member. */
function assignedOwner(name: SyntaxNode): SyntaxNode | undefined {
  let object = name.parent?.field('object');
  if (object?.field('object') && MEMBER_GROUPS.includes(lastName(object))) object = object.field('object');
  const holder = object?.type === 'identifier' ? lookUp(object)[0]?.parent : undefined;
  const value = partOf(holder, 'value');
  return partOf(value, 'right') ?? value ?? holder;
}

const assignedMembers = oncePer((file: SourceFile) => {
  const names = rootOf(file).children.flatMap((statement) => assignedName(statement.children[0]) ?? []);
  const owned = [...groupBy(names, assignedOwner)];
  // `Order.prototype = { total() {} }` assigns a whole group.
  const lifted = (name: SyntaxNode): SyntaxNode[] => {
    const group = MEMBER_GROUPS.includes(name.text) ? partOf(name.parent?.parent, 'right') : undefined;
    return group?.type === 'object' ? group.children.flatMap(namesDeclaredIn) : [name];
  };
  return new Map(owned.map(([owner, own]) => [owner, own.flatMap(lifted)]));
});

/** The class, type, enum or literal that a member's name belongs to. */
export function ownerOf(name: SyntaxNode): SyntaxNode | undefined {
  if (name.parent?.type === 'member_expression') {
    if (name.parent.field('object')?.type !== 'this') return assignedOwner(name);
    return name.above(isClass) ?? name.above(isFunction);
  }
  if (name.parent?.type === 'arguments') return name.parent.parent;
  if (name.parent && isParameterProperty(name.parent)) return name.above(isClass);
  const body = [name.parent, name.parent?.parent].find((node) => /^object(_type)?$|_body$/.test(node?.type ?? ''));
  const isName = name.parent === body || name.role === 'name' || name.role === 'key';
  return !isName || !body || body.type === 'switch_body' ? undefined : body.type.endsWith('_body') ? body.parent : body;
}

function namesDeclaredIn(member: SyntaxNode): SyntaxNode[] {
  if (member.parent?.type === 'statement_block') return declaredBy(member);
  const name = memberName(member);
  const properties = name?.text === 'constructor' ? parametersOf(member).filter(isParameterProperty) : [];
  return [name ?? [], properties.flatMap((parameter) => parameter.field('pattern') ?? [])].flat();
}

export const declaredMembers = oncePer((owner: SyntaxNode): Map<string, SyntaxNode[]> => {
  const body = isFunction(owner) ? undefined : /^object/.test(owner.type) ? owner : owner.field('body');
  const names = [...(body?.children.flatMap(namesDeclaredIn) ?? []), ...(assignedMembers(owner.file).get(owner) ?? [])];
  return groupBy(names, nameText);
});

const fieldsOf = oncePer((_: SyntaxNode) => new Map<string, SyntaxNode[]>());

/** The definitions of a member. In plain JavaScript, `this.name = x` is all that declares a field. */
export function ownMembers(owner: SyntaxNode, name: string): SyntaxNode[] {
  const declared = declaredMembers(owner).get(name);
  if (declared || !(isClass(owner) || isFunction(owner))) return declared ?? [];
  return remember(fieldsOf(owner), name, () =>
    assignmentsIn(rootOf(owner.file), name).filter(
      (use) => assignedName(use.parent?.parent) === use && ownerOf(use) === owner,
    ),
  );
}
