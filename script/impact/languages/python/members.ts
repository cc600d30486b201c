// What `object.name` gives.
import { oncePer, remember } from '../../../base/collections.ts';
import type { SyntaxNode } from '../../syntax.ts';
import type { Definition } from '../shared/definition.ts';
import { valuesBoundTo, valuesGivenTo } from './bindings.ts';
import { resultsOfFunction } from './calls.ts';
import { familyOf, inherits, isProperty, libraryBasesOf, lineageOf, membersNamed } from './classes.ts';
import { valuesOf, valuesOfReferent } from './expressions.ts';
import { genericViewMethod } from './generic-views.ts';
import { typeVariablesOf } from './hints.ts';
import { isAssigned, lastName } from './nodes.ts';
import { moduleMembers, type Referent, referentsOf } from './scopes.ts';
import { elementsOf, isObject, type ObjectValue, type Value } from './values.ts';

const QUERY_CLASS = /(Manager|QuerySet|Query)(\.\w+\(\))?$/;

/** The places that bind what a name or an attribute refers to. */
export function referentsOfExpression(node: SyntaxNode): Referent[] {
  if (node.type === 'identifier') return referentsOf(node);
  return node.type === 'attribute' ? referentsOfAttribute(node.children[0], lastName(node)) : [];
}

export function referentsOfAttribute(object: SyntaxNode | undefined, name: string): Referent[] {
  return valuesOf(object).flatMap((receiver): Referent[] => {
    if (receiver.kind === 'module') return moduleMembers(receiver, name);
    if (receiver.kind === 'library') return [{ kind: 'library', name: `${receiver.name}.${name}` }];
    if (!isObject(receiver)) return [];
    return [...membersOf(receiver, name).map((member) => member.nameNode), ...settersOf(receiver.definition, name)];
  });
}

export function membersOf({ definition, isSuper }: ObjectValue, name: string): Definition[] {
  return membersNamed(name, definition, isSuper ? definition : undefined);
}

const ownSetters = oncePer((_: Definition) => new Map<string, SyntaxNode[]>());

/** The targets of `self.name = …` in the class and its ancestors. */
function settersOf(type: Definition, name: string): SyntaxNode[] {
  return lineageOf(type).flatMap((owner) =>
    remember(ownSetters(owner), name, () => {
      const setter = new RegExp(String.raw`\b(?:self|cls)(?=\.${name}\s*(?:=(?!=)|:|,.*=))`, 'g');
      const receivers = [...owner.node.text.matchAll(setter)].map(({ index }) =>
        owner.node.at(owner.node.start + index),
      );
      return receivers.flatMap(({ parent }) => (parent?.type === 'attribute' && isAssigned(parent) ? [parent] : []));
    }),
  );
}

export function attributeOf(receiver: Value, name: string): Value[] {
  if (receiver.kind === 'module') return moduleMembers(receiver, name).flatMap(valuesOfReferent);
  if (receiver.kind === 'library') return [{ kind: 'library', name: `${receiver.name}.${name}` }];
  if (isObject(receiver)) return attributeOfObject(receiver, name);
  if (receiver.kind !== 'items') return [];
  const { items, keys = (): Value[] => [] } = receiver;
  const results = (): Value[] => {
    if (name === 'items') return [{ kind: 'items', items: () => [{ kind: 'tuple', slots: [keys, items] }] }];
    if (name === 'values' || name === 'keys') return [{ kind: 'items', items: name === 'keys' ? keys : items }];
    return /^(get|pop\w*|setdefault)$/.test(name) ? elementsOf([receiver], true) : name === 'copy' ? [receiver] : [];
  };
  return [{ kind: 'callable', results }];
}

function attributeOfObject(receiver: ObjectValue, name: string): Value[] {
  const { definition, kind, made } = receiver;
  if (name === '__class__') return [{ ...receiver, kind: 'class' }];
  const members = membersOf(receiver, name);
  const ofView = members.length === 0 && genericViewMethod(receiver, name);
  if (ofView) return [ofView];
  const declared = members.flatMap((member) => valuesOfMember(member, receiver));
  const isMethod = members.some((member) => member.kind !== 'field');
  const setters = isMethod ? [] : settersOf(definition, name);
  const values = [...declared, ...setters.flatMap((setter) => valuesSetOn(setter, receiver))];
  const query: Value = { kind: 'instance', definition, made: 'query' };
  const isManager = (value: Value): boolean => isObject(value) && inherits(value.definition, QUERY_CLASS);
  if (kind === 'class' && values.some(isManager)) return [...values, query];
  if (values.length > 0 && !(made === 'query' && isMethod)) return values;
  const isFromLibrary = members.length === 0 && libraryBasesOf(definition).length > 0;
  if (made === 'query' || (isFromLibrary && (kind === 'class' || isManager(receiver)))) return [...values, query];
  // A base class often reads what only its subclasses set.
  const heirs = receiver.isSelf && !receiver.isSuper ? familyOf(definition).slice(1) : [];
  const set = heirs.flatMap((heir) => heir.inner.filter((member) => member.name === name));
  return set.flatMap((member) => valuesOfMember(member, { kind, definition: member.parent as Definition }));
}

function valuesOfMember(member: Definition, receiver: ObjectValue): Value[] {
  if (member.kind === 'field') return valuesSetOn(member.nameNode, receiver, member.parent);
  if (member.kind !== 'method') return valuesBoundTo(member.nameNode);
  return isProperty(member)
    ? resultsOfFunction(member, receiver)
    : [{ kind: 'function', definition: member, receiver }];
}

function valuesSetOn(target: SyntaxNode, receiver: ObjectValue, owner?: Definition): Value[] {
  const hasHint = !!target.parent?.field('type');
  const type = owner ?? valuesOf(target.children[0]).find(isObject)?.definition;
  const values = hasHint ? valuesGivenTo(target, typeVariablesOf(receiver, type)) : valuesBoundTo(target);
  return values.map((value) => (isObject(value) && value.isSelf ? { ...value, isSelf: false } : value));
}
