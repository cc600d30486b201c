import { SyntaxNode } from '../../syntax.ts';
import { inferOnce } from '../shared/inference.ts';
import { valuesBoundTo } from './bindings.ts';
import { resultsOfCall } from './calls.ts';
import { hinted } from './hints.ts';
import { attributeOf } from './members.ts';
import { alternativesOf, lastName } from './nodes.ts';
import { type Referent, referentsOf } from './scopes.ts';
import { elementsOf, slotOf, type Value } from './values.ts';

const MOST_VALUES = 400;

export function valuesOfReferent(referent: Referent): Value[] {
  return referent instanceof SyntaxNode ? valuesBoundTo(referent) : [referent];
}

function isSame(one: Value, other: Value): boolean {
  const traits = Object.entries(one);
  return (
    traits.length === Object.keys(other).length && traits.every(([key, trait]) => Reflect.get(other, key) === trait)
  );
}

/** Keeps unions from doubling at each step of a long chain. */
function distinct(values: Value[]): Value[] {
  return values.filter((value, at) => values.findIndex((each) => isSame(each, value)) === at).slice(0, MOST_VALUES);
}

export const valuesOf: (node: SyntaxNode | undefined) => Value[] = inferOnce((node) => distinct(evaluate(node)));

function evaluate(node: SyntaxNode): Value[] {
  const { children } = node;
  switch (node.type) {
    case 'identifier':
      return referentsOf(node).flatMap(valuesOfReferent);
    case 'attribute':
      return valuesOf(children[0]).flatMap((receiver) => attributeOf(receiver, lastName(node)));
    case 'call':
      return valuesOf(children[0]).flatMap((callee) => resultsOfCall(callee, node));
    case 'subscript':
      return valuesOf(children[0]).flatMap((value) => subscripted(value, node));
    case 'lambda':
      return [{ kind: 'callable', results: () => valuesOf(node.field('body')) }];
    case 'tuple':
    case 'expression_list':
      return [{ kind: 'tuple', slots: children.map((child) => () => valuesOf(child)) }];
    case 'list':
    case 'set':
      return [{ kind: 'items', items: () => children.flatMap(valuesOf) }];
    case 'list_splat':
      return elementsOf(valuesOf(children[0]));
    case 'list_comprehension':
    case 'set_comprehension':
    case 'generator_expression':
      return [{ kind: 'items', items: () => valuesOf(node.field('body')) }];
    case 'dictionary':
    case 'dictionary_comprehension': {
      const side = (role: string) => (): Value[] => children.flatMap((pair) => valuesOf(pair.field(role)));
      return [{ kind: 'items', items: side('value'), keys: side('key') }];
    }
    case 'binary_operator':
      return children.flatMap(valuesOf).filter(({ kind }) => kind === 'items' || kind === 'library');
    case 'string':
    case 'concatenated_string':
      return [{ kind: 'library', name: 'str()' }];
    default:
      return alternativesOf(node)?.flatMap(valuesOf) ?? [];
  }
}

function subscripted(value: Value, node: SyntaxNode): Value[] {
  const [, ...indexes] = node.children;
  if (value.kind === 'class') return [{ ...value, typeArguments: indexes.map((index) => () => hinted(index)) }];
  if (indexes[0]?.type === 'slice') return [value];
  return indexes[0]?.type === 'integer' ? slotOf([value], Number(indexes[0].text)) : elementsOf([value], true);
}
