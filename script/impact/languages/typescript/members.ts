import { MEMBER_GROUPS } from '../../../../constants/scripts.ts';
import { oncePer, remember } from '../../../base/collections.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { returnsOf } from './calls.ts';
import { oncePerCycle, unlessWithin } from './cycles.ts';
import { decorationsIn } from './decorations.ts';
import { valuesOfDefinition } from './definitions.ts';
import { valuesOf } from './evaluate.ts';
import { exported, exportsOf } from './exports.ts';
import { declaredMembers, ownMembers } from './member-tables.ts';
import { hasModifier, isClass, propertyIn } from './nodes.ts';
import { bindTypes, valuesOfType } from './types.ts';
import { type Declared, type Frame, isDeclared, itemsOf, type Value } from './value.ts';

export interface Member {
  /** Its definition. */
  name: SyntaxNode;
  frame?: Frame;
}

/** What a value takes members from: a class's base, an interface's bases, or what a literal spreads. */
export function parentsOf({ kind, node, frame }: Declared): Value[] {
  if (kind === 'object') {
    const spreads = node.children.filter(({ type }) => type === 'spread_element');
    return spreads.reverse().flatMap((spread) => valuesOf(spread.children[0], frame));
  }
  const clause = node.child('class_heritage')?.child('extends_clause');
  if (!clause) return node.child('extends_type_clause')?.children.flatMap((type) => valuesOfType(type, frame)) ?? [];
  return valuesOf(clause.field('value'), frame).map((base) => {
    if (!isDeclared(base)) return base;
    const given = bindTypes(base.node, clause.field('type_arguments'), frame);
    return { kind, node: base.node, frame: { given, outer: base.frame ?? frame } };
  });
}

/** Every class, interface and library type that a class extends or implements, at any distance. */
export const supertypesOf = oncePerCycle([], (node: SyntaxNode): Value[] => {
  const found: Value[] = [];
  const pending = new Set([node]);
  for (const each of pending) {
    const implemented = each.child('class_heritage')?.child('implements_clause')?.children ?? [];
    found.push(...parentsOf({ kind: 'instance', node: each }), ...implemented.flatMap((type) => valuesOfType(type)));
    for (const value of found.filter(isDeclared)) pending.add(value.node);
  }
  return found;
});

const framesOf = oncePer((_: Value) => new Map<SyntaxNode, Frame>());

/** Binds `this` in a class. The frame is kept, so that a field that is set from itself is seen to be a cycle. */
function frameBinding(self: Value, { node, frame }: Declared): Frame {
  return remember(framesOf(self), node, () => ({ given: new Map([[node, () => [self]]]), outer: frame }));
}

export function membersOf(value: Value, name: string, self = value, seen = new Set<unknown>()): Member[] {
  const identity = isDeclared(value) ? value.node : value;
  if (seen.has(identity)) return [];
  seen.add(identity);
  if (value.kind === 'module') return exported(value.file, name).map((definition) => ({ name: definition }));
  if (value.kind === 'library') {
    const assigned = value.origin ? ownMembers(value.origin, name) : [];
    if (assigned.length > 0) return assigned.map((definition) => ({ name: definition }));
    const carried = (value.carried?.() ?? []).flatMap((each) => [each, ...groupsIn(each)]);
    return carried.flatMap((each) => membersOf(each, name, each, seen));
  }
  if (!isDeclared(value)) return [];
  const { kind, node } = value;
  const isOnThisSide = ({ parent }: SyntaxNode): boolean =>
    parent?.parent?.type !== 'class_body' || hasModifier(parent, 'static') === (kind === 'class');
  const own = ownMembers(node, name).filter(isOnThisSide);
  if (own.length === 0) return parentsOf(value).flatMap((parent) => membersOf(parent, name, self, seen));
  const isPlain = !isClass(node) || (self === value && !value.frame);
  const frame = isPlain ? value.frame : frameBinding(self, value);
  return own.map((definition) => ({ name: definition, frame }));
}

/** A library lifts the members of `actions: {…}` and its like to the object that it returns. */
function groupsIn(value: Value): Value[] {
  if (value.kind !== 'object') return [];
  return MEMBER_GROUPS.flatMap((group) => valuesOf(propertyIn(value.node, group), value.frame));
}

function read({ name, frame }: Member): Value[] {
  const values = unlessWithin(name, () => valuesOfDefinition(name, frame));
  if (name.parent?.type !== 'method_definition') return values;
  return hasModifier(name.parent, 'get') ? values.flatMap(returnsOf) : hasModifier(name.parent, 'set') ? [] : values;
}

/** Like `membersOf` for each value, but also finds what was stored on a library's object by name. */
export function membersAmong(owners: Value[], name: string, from: SyntaxNode): (Member & { owner?: Value })[] {
  const found = owners.flatMap((owner) => membersOf(owner, name).map((member) => ({ ...member, owner })));
  if (found.length > 0 || owners.some(({ kind }) => kind !== 'library')) return found;
  return (
    decorationsIn(from.file.codebase)
      .get(name)
      ?.map((definition) => ({ name: definition })) ?? []
  );
}

/** The values of `owners.name` as it is written at `from`. */
export function valuesOfAccess(owners: Value[], name: string, from: SyntaxNode): Value[] {
  const stored = decorationsIn(from.file.codebase).has(name) ? membersAmong(owners, name, from) : [];
  return stored.length > 0 ? stored.flatMap(read) : valuesOfMember(owners, name);
}

export function valuesOfMember(owners: Value[], name: string): Value[] {
  return owners.flatMap((owner): Value[] => {
    const members = membersOf(owner, name);
    if (members.length > 0) return members.flatMap(read);
    if (owner.kind === 'library') return [{ ...owner, path: `${owner.path}.${name}` }];
    if (!isDeclared(owner)) return [];
    if (name === 'prototype') return [{ ...owner, kind: 'instance' }];
    const className = name === 'name' && owner.kind === 'class' ? owner.node.field('name') : undefined;
    if (className) return [{ kind: 'text', text: className.text }];
    return valuesOfMember(
      supertypesOf(owner.node).filter(({ kind }) => kind === 'library'),
      name,
    );
  });
}

/** What `owner[key]` can be for any key. */
export function elementsOf(owners: Value[]): Value[] {
  return owners.flatMap((owner) => {
    const named = (names: Iterable<string>): Value[] => [...names].flatMap((name) => valuesOfMember([owner], name));
    if (owner.kind === 'module') return named(exportsOf(owner.file).named.keys());
    if (owner.kind === 'object') return named(declaredMembers(owner.node).keys());
    if (owner.kind !== 'instance') return itemsOf([owner]);
    return valuesOfType((owner.node.field('body') ?? owner.node).child('index_signature')?.field('type'), owner.frame);
  });
}
