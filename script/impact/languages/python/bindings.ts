// The values that assignments, loops, `with` and parameters give to a name.

import type { SyntaxNode } from '../../syntax.ts';
import type { Definition } from '../shared/definition.ts';
import { inferOnce } from '../shared/inference.ts';
import { resultsOfCall, resultsOfFunction } from './calls.ts';
import { hasDecorator } from './classes.ts';
import { valuesOf } from './expressions.ts';
import { fixtureNamed } from './fixtures.ts';
import { hinted, type TypeVariables } from './hints.ts';
import { attributeOf } from './members.ts';
import { moduleOf } from './module.ts';
import {
  argumentOf,
  argumentsOf,
  assignedValue,
  callOf,
  definitionNode,
  parameterName,
  patternAround,
} from './nodes.ts';
import { definitionOf } from './scopes.ts';
import { callersOf } from './uses.ts';
import { elementsOf, isObject, slotOf, type Value } from './values.ts';

export const valuesBoundTo: (target: SyntaxNode) => Value[] = inferOnce((target) => valuesGivenTo(target));

export function valuesGivenTo(target: SyntaxNode, variables?: TypeVariables): Value[] {
  const parameter = parameterOf(target);
  if (parameter) return valuesOfParameter(parameter, target, variables);
  const pattern = patternAround(target);
  const binder = pattern.parent as SyntaxNode;
  if (binder.type.endsWith('_definition')) {
    const definition = definitionOf(target);
    if (!definition) return [];
    return [
      definition.kind === 'type' ? { kind: 'class', definition, isExact: true } : { kind: 'function', definition },
    ];
  }
  const hint = hinted(binder.field('type'), variables);
  return hint.length > 0 ? hint : unpacked(target, pattern, valuesFrom(binder));
}

function valuesFrom(binder: SyntaxNode): Value[] {
  if (binder.type.startsWith('for_')) return elementsOf(valuesOf(binder.field('right')));
  if (binder.type !== 'as_pattern')
    return binder.type === 'augmented_assignment' ? [] : valuesOf(assignedValue(binder));
  const subject = binder.children[0] as SyntaxNode;
  if (binder.parent?.type === 'except_clause') {
    return (subject.type === 'tuple' ? subject.children : [subject]).flatMap((type) => hinted(type));
  }
  return valuesOf(subject).flatMap((manager) => {
    if (manager.kind === 'items') return manager.items();
    const enters = isObject(manager) ? ['__enter__', '__aenter__'].flatMap((name) => attributeOf(manager, name)) : [];
    const entered = enters.filter(({ kind }) => kind === 'function').flatMap((enter) => resultsOfCall(enter, subject));
    return entered.length > 0 ? entered : [manager];
  });
}

function unpacked(target: SyntaxNode, pattern: SyntaxNode, whole: Value[]): Value[] {
  const outer = target.parent;
  if (target === pattern || !outer) return whole;
  const values = unpacked(outer, pattern, whole);
  return outer.type === 'as_pattern_target' ? values : slotOf(values, outer.children.indexOf(target));
}

/** The parameter that the identifier names, if it names one. */
export function parameterOf(name: SyntaxNode): SyntaxNode | undefined {
  const isParameter = (node: SyntaxNode): boolean => node.parent?.role === 'parameters';
  const parameter = isParameter(name) ? name : name.above(isParameter);
  return parameter && parameterName(parameter) === name ? parameter : undefined;
}

function functionWith(parameter: SyntaxNode): Definition | undefined {
  const name = parameter.parent?.parent?.field('name');
  return name && moduleOf(name.file).definitionsAt(name)[0];
}

export function takesSelf(definition: Definition): boolean {
  return definition.kind === 'method' && !hasDecorator(definition, /^staticmethod$/);
}

/** Callers are asked about a parameter with no hint, but not their callers' callers' callers. */
const MOST_CALLERS_DEEP = 2;
let callersDeep = 0;

function valuesOfParameter(parameter: SyntaxNode, name: SyntaxNode, variables?: TypeVariables): Value[] {
  const owner = functionWith(parameter);
  if (owner?.parent && takesSelf(owner) && parameter.parent?.children[0] === parameter) {
    const kind = hasDecorator(owner, /^class(method|property)$/) || owner.name === '__new__' ? 'class' : 'instance';
    return [{ kind, definition: owner.parent, isSelf: true }];
  }
  const hint = hinted(parameter.field('type'), variables);
  if (name.parent?.type.includes('splat')) return [{ kind: 'items', items: () => hint }];
  if (hint.length > 0) return hint;
  const fallback = parameter.field('value');
  // A default such as `Depends(get_service)` is a marker: what arrives is the result of the function in it.
  const provider = fallback?.type === 'call' && valuesOf(fallback.children[0])[0]?.kind === 'library';
  const provided = provider ? valuesOf(argumentsOf(fallback)[0]).flatMap((each) => resultsOfCall(each, fallback)) : [];
  if (provided.length > 0) return yieldedOrReturned(provided);
  const fixtures = name.file.isTest ? fixtureNamed(name.text, name.file).filter((each) => each !== owner) : [];
  if (fixtures.length > 0) return yieldedOrReturned(fixtures.flatMap((fixture) => resultsOfFunction(fixture)));
  if (callersDeep >= MOST_CALLERS_DEEP) return valuesOf(fallback);
  callersDeep++;
  const passed = argumentsPassedTo(parameter).flatMap(valuesOf);
  callersDeep--;
  return passed.map((value) => (isObject(value) ? { ...value, isSelf: false } : value));
}

function yieldedOrReturned(results: Value[]): Value[] {
  return results.flatMap((value) => (value.kind === 'items' ? [value, ...value.items()] : [value]));
}

/** The default, and what each caller passes. */
export function argumentsPassedTo(parameter: SyntaxNode): SyntaxNode[] {
  const owner = functionWith(parameter);
  const parameters = owner ? (definitionNode(owner.node).field('parameters')?.children ?? []) : [];
  const position = parameters.indexOf(parameter) - Number(!!owner && takesSelf(owner));
  const calls = owner ? callersOf(owner).flatMap(({ node }) => callOf(node) ?? []) : [];
  const passed = calls.map((call) => argumentOf(call, parameterName(parameter)?.text ?? '', position));
  return [parameter.field('value'), ...passed].filter((node) => node !== undefined);
}
