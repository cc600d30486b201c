// Looks behind the names that only pass a declaration on.
import type { SyntaxNode } from '../../syntax.ts';
import { accessAt } from './accesses.ts';
import { definitionsOf } from './definitions.ts';
import { effectsOfUnit } from './effects.ts';
import { DEFAULT, exported, moduleLoadedBy } from './exports.ts';
import { membersOf } from './members.ts';
import { calledName, isCall, isFunction, nameText, partOf, receiverOf } from './nodes.ts';
import type { Unit } from './unit.ts';
import { unitAt } from './units.ts';

function membersAt(name: SyntaxNode | undefined): SyntaxNode[] {
  const receivers = (name && accessAt(name)?.receivers()) ?? [];
  return receivers
    .flatMap((receiver) => membersOf(receiver, nameText(name as SyntaxNode)))
    .map((member) => member.name);
}

function definitionsNamedBy(expression: SyntaxNode): SyntaxNode[] {
  if (expression.type.endsWith('identifier')) return definitionsOf(expression);
  const file = moduleLoadedBy(expression);
  if (file) return exported(file, DEFAULT);
  const bound = isCall(expression) && calledName(expression) === 'bind' ? receiverOf(expression) : undefined;
  return bound ? definitionsNamedBy(bound) : membersAt(expression.field('property'));
}

function definitionsBehind(definition: SyntaxNode): SyntaxNode[] {
  const { parent, type } = definition;
  if (type === 'shorthand_property_identifier') return definitionsOf(definition);
  if (parent?.type.endsWith('_pattern')) return membersAt(parent.field('key') ?? definition);
  const value = partOf(parent, 'value') ?? partOf(parent?.parent, 'right');
  return value && !isFunction(parent) ? definitionsNamedBy(value) : [];
}

/** The declaration that an expression such as `orders.list` comes down to. */
export function unitNamedBy(expression: SyntaxNode | undefined): Unit | undefined {
  const chain = new Set(expression ? definitionsNamedBy(expression).slice(0, 1) : []);
  for (const definition of chain) for (const next of definitionsBehind(definition).slice(0, 1)) chain.add(next);
  const units = [...chain].flatMap((definition) =>
    [unitAt(definition)].filter((unit) => unit?.definitions.includes(definition)),
  );
  return units.findLast((unit) => unit?.kind !== 'type');
}

function isAlias(unit: Unit): boolean {
  const { kind, node } = unit;
  if (kind === 'wiring' || kind === 'class' || node.end - node.start >= 200) return false;
  return unit.children.length === 0 && (!isFunction(partOf(node, 'value') ?? node) || /=>\s*import\(/.test(node.text));
}

/** The registrations that name a declaration, directly or through a variable or property. */
export function wiringThatNames(unit: Unit): Unit[] {
  const usersOf = (used: Unit): Unit[] => effectsOfUnit(used).flatMap(({ node }) => unitAt(node) ?? []);
  const direct = unit.kind === 'wiring' || unit.kind === 'type' ? [] : usersOf(unit);
  return [...new Set([...direct, ...direct.filter(isAlias).flatMap(usersOf)])].filter(({ kind }) => kind === 'wiring');
}
