// Works out what an expression can be, without running anything.

import { LIMITS } from '../../../../constants/limits.ts';
import { oncePer, unique } from '../../../base/collections.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { resultOf } from './calls.ts';
import { type Answers, answerOnce } from './cycles.ts';
import { definitionsOf, valuesOfDefinition } from './definitions.ts';
import { elementsOf, parentsOf, valuesOfAccess, valuesOfMember } from './members.ts';
import { callTaking, hasModifier, isClass, isFunction, operatorOf, parametersOf, receiverOf, unwrap } from './nodes.ts';
import { actualValuesOf } from './parameters.ts';
import { valuesOfType } from './types.ts';
import {
  concatenate,
  declaredOrActual,
  type Frame,
  givenIn,
  isDeclared,
  itemsOf,
  type Lazy,
  orElse,
  textsIn,
  tupleOf,
  type Value,
} from './value.ts';

const NO_FRAME = {};
const answersIn = oncePer((_: object): Answers<SyntaxNode, Value[]> => new WeakMap());

export function valuesOf(node: SyntaxNode | undefined, frame?: Frame): Value[] {
  if (!node) return [];
  const compute = (): Value[] => unique(evaluate(node, frame), identityOf).slice(0, LIMITS.scriptValues);
  return answerOnce(answersIn(frame ?? NO_FRAME), node, [], compute);
}

function identityOf(value: Value): unknown {
  if (value.kind === 'text') return value.text;
  return value.kind === 'instance' && !value.frame ? value.node : value;
}

/** Every string that the expression can be, with `UNKNOWN_PART` for what only a run can tell. */
export function textsOf(node: SyntaxNode | undefined, frame?: Frame): string[] {
  return textsIn(valuesOf(node, frame));
}

/** The strings that the expression, or the array that it is, is known to hold. */
export function stringsOf(node: SyntaxNode | undefined): string[] {
  return stringsIn(valuesOf(node));
}

export function stringsIn(values: Value[]): string[] {
  return [...values, ...itemsOf(values)].flatMap((value) => (value.kind === 'text' ? value.text : []));
}

/** The variable and the list of the `forEach` or `for…of` around the node. */
export function loopAround(node: SyntaxNode): { variable?: SyntaxNode; list?: SyntaxNode } {
  const loop = node.above((outer) => isFunction(outer) || outer.type === 'for_in_statement');
  const call = loop && callTaking(loop);
  return call
    ? { variable: parametersOf(loop)[0], list: receiverOf(call) }
    : { variable: loop, list: loop?.field('right') };
}

/** One frame for each turn of the loop around the node, so that an item's parts stay together. */
export function turnsAround(node: SyntaxNode): (Frame | undefined)[] {
  const { variable, list } = loopAround(node);
  const items = itemsOf(actualValuesOf(list)).filter(({ kind }) => kind !== 'library');
  return variable && items.length > 0
    ? items.map((item) => ({ given: new Map([[variable, () => [item]]]) }))
    : [undefined];
}

function evaluate(node: SyntaxNode, frame?: Frame): Value[] {
  const of = (role: string): Value[] => valuesOf(node.field(role), frame);
  switch (node.type) {
    case 'identifier':
    case 'shorthand_property_identifier': {
      const definitions = definitionsOf(node);
      if (definitions.length === 0) return [{ kind: 'library', path: node.text }];
      return definitions.flatMap((definition) => valuesOfDefinition(definition, frame));
    }
    case 'member_expression':
      return valuesOfAccess(of('object'), node.field('property')?.text ?? '', node);
    case 'subscript_expression': {
      const named = stringsIn(of('index')).flatMap((key) => valuesOfMember(of('object'), key));
      return orElse(
        named.filter(({ kind }) => kind !== 'library'),
        () => elementsOf(of('object')),
      );
    }
    case 'call_expression':
    case 'new_expression':
      return resultOf(node, frame);
    case 'this':
      return selfAt(node, frame);
    case 'super':
      return selfAt(node).filter(isDeclared).flatMap(parentsOf);
    case 'string':
    case 'template_string':
      return concatenate(node.children.map((part) => textsOfPart(part, frame)));
    case 'number':
      return [{ kind: 'text', text: node.text }];
    case 'object':
      return [{ kind: 'object', node, frame }];
    case 'array':
      return tupleOf(positionsOf(node.children, frame));
    case 'spread_element':
      return itemsOf(valuesOf(node.children[0], frame));
    case 'ternary_expression':
      return [...of('consequence'), ...of('alternative')];
    case 'assignment_expression':
      return of('right');
    case 'binary_expression': {
      const operator = operatorOf(node);
      if (operator === '+') return concatenate([textsIn(of('left')), textsIn(of('right'))]);
      return operator === '&&'
        ? of('right')
        : operator === '||' || operator === '??'
          ? [...of('left'), ...of('right')]
          : [];
    }
    case 'as_expression':
      if (unwrap(node).type === 'object') return valuesOf(unwrap(node), frame);
      return declaredOrActual(valuesOfType(node.children[1], frame), () => valuesOf(node.children[0], frame));
    case 'parenthesized_expression':
    case 'await_expression':
    case 'non_null_expression':
      return valuesOf(node.children[0], frame);
    default:
      if (isFunction(node) || isClass(node)) return [{ kind: isClass(node) ? 'class' : 'function', node, frame }];
      return unwrap(node) === node ? [] : valuesOf(unwrap(node), frame);
  }
}

/** The items of an array or the arguments of a call, with `...rest` spread out where its items are known. */
export function positionsOf(items: SyntaxNode[], frame?: Frame): Lazy[] {
  return items.flatMap((item) => {
    const [list, other] = item.type === 'spread_element' && frame ? valuesOf(item.children[0], frame) : [];
    return (list?.kind === 'list' && !other && list.positions) || (() => valuesOf(item, frame));
  });
}

function textsOfPart(part: SyntaxNode, frame?: Frame): string[] {
  return part.type === 'template_substitution' ? textsOf(part.children[0], frame) : [part.text];
}

function selfAt(node: SyntaxNode, frame?: Frame): Value[] {
  const bindsThis = (outer: SyntaxNode): boolean =>
    outer.parent?.type === 'class_body' || (isFunction(outer) && outer.type !== 'arrow_function');
  const member = node.above(bindsThis);
  const holder = member?.parent?.type === 'pair' ? member.parent.parent : member?.parent;
  if (!member || !holder) return [];
  if (holder.type === 'class_body' && holder.parent) {
    const kind = hasModifier(member, 'static') ? 'class' : 'instance';
    return givenIn(frame, holder.parent) ?? [{ kind, node: holder.parent, frame }];
  }
  if (holder.type === 'object') return valuesOf(holder, frame);
  if (holder.type !== 'assignment_expression') return [{ kind: 'instance', node: member }];
  // `Order.prototype.total = function () {}` and `exports.total = function () {}`
  return valuesOf(holder.field('left')?.field('object'));
}
