// The values that a type annotation describes. A promise counts as what it resolves to.

import type { SyntaxNode } from '../../syntax.ts';
import { returnsOf } from './calls.ts';
import { unlessWithin } from './cycles.ts';
import { definitionsOf, valuesOfDefinition } from './definitions.ts';
import { stringsIn, valuesOf } from './evaluate.ts';
import { importAt } from './exports.ts';
import { elementsOf, membersOf, valuesOfMember } from './members.ts';
import { isClass } from './nodes.ts';
import { type Frame, givenIn, isDeclared, type Lazy, lazily, listOf, orElse, type Value } from './value.ts';

const COLLECTION = /^(Readonly)?(Array|Set|Map|Record|Iterable|AsyncIterable|IterableIterator|WeakMap)$/;
const SAME_MEMBERS = /^(Promise|PromiseLike|Awaited|Partial|Required|Readonly|Pick|Omit|NonNullable|Exclude|Extract)$/;

export function valuesOfType(type: SyntaxNode | undefined, frame?: Frame): Value[] {
  if (!type) return [];
  const inner = (): Value[] => type.children.flatMap((child) => valuesOfType(child, frame));
  switch (type.type) {
    case 'type_annotation':
    case 'parenthesized_type':
    case 'readonly_type':
    case 'union_type':
    case 'intersection_type':
    case 'constraint':
      return inner();
    case 'array_type':
    case 'tuple_type':
      return listOf(inner);
    case 'object_type':
      return [{ kind: 'instance', node: type, frame }];
    case 'function_type':
      return [{ kind: 'function', node: type, frame }];
    case 'predefined_type':
      return /^(string|number|boolean)$/.test(type.text) ? [{ kind: 'library', path: type.text }] : [];
    case 'type_query':
      return valuesOf(type.children[0], frame);
    case 'lookup_type': {
      const owners = valuesOfType(type.children[0], frame);
      const keys = stringsIn(valuesOf(type.children[1]?.child('string')));
      return keys.length > 0 ? keys.flatMap((key) => valuesOfMember(owners, key)) : elementsOf(owners);
    }
    case 'generic_type':
      return namedType(type.children[0] as SyntaxNode, type.field('type_arguments'), frame);
    case 'type_identifier':
    case 'nested_type_identifier':
      return namedType(type, undefined, frame);
    default:
      return [];
  }
}

export function bindTypes(generic: SyntaxNode, actual?: SyntaxNode, frame?: Frame): Map<SyntaxNode, Lazy> {
  const parameters = generic.field('type_parameters')?.children.slice(0, actual?.children.length ?? 0) ?? [];
  return new Map(parameters.map((each, at) => [each, lazily(() => valuesOfType(actual?.children[at], frame))]));
}

function namedType(name: SyntaxNode, actual?: SyntaxNode, frame?: Frame): Value[] {
  const argument = (at: number): Value[] => valuesOfType(actual?.children.at(at), frame);
  const carried = lazily(() => actual?.children.flatMap((type) => valuesOfType(type, frame)) ?? []);
  const [space, member] = name.children;
  const definitions = member
    ? valuesOf(space).flatMap((value) => membersOf(value, member.text).map((found) => found.name))
    : definitionsOf(name);
  if (definitions.length === 0) {
    if (COLLECTION.test(name.text)) return listOf(() => argument(-1));
    if (SAME_MEMBERS.test(name.text)) return argument(0);
    if (name.text === 'ReturnType') return argument(0).flatMap(returnsOf);
    if (name.text !== 'InstanceType') return [{ kind: 'library', path: name.text, carried }];
    return argument(0).map((value) => (isDeclared(value) ? { ...value, kind: 'instance' } : value));
  }
  return definitions.flatMap((definition): Value[] => {
    const node = definition.parent;
    if (importAt(definition) || !node || definition.type === 'export_statement') {
      return valuesOfDefinition(definition).map((value) =>
        isDeclared(value) ? { ...value, kind: 'instance' } : { ...value, carried },
      );
    }
    const bound = actual && { given: bindTypes(node, actual, frame) };
    if (isClass(node) || node.type === 'interface_declaration') return [{ kind: 'instance', node, frame: bound }];
    if (node.type === 'type_alias_declaration')
      return unlessWithin(node, () => valuesOfType(node.field('value'), bound));
    return orElse(givenIn(frame, node) ?? [], () =>
      unlessWithin(node, () => valuesOfType(node.field('constraint'), frame)),
    );
  });
}
