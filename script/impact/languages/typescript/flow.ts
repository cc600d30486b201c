// Follows a value forward, from where it is written to where it is used.

import { TRANSPARENT_CALLS } from '../../../../constants/scripts.ts';
import { isDefined, remember } from '../../../base/collections.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { bodyOf } from './calls.ts';
import { oncePerCycle } from './cycles.ts';
import { decorationAt } from './decorations.ts';
import { valuesOf } from './evaluate.ts';
import { assignedName, isParameterProperty } from './member-tables.ts';
import {
  argumentsOf,
  calledName,
  calleeOf,
  callOf,
  callTaking,
  isClass,
  isFunction,
  lastName,
  nameText,
  operatorOf,
  outermost,
  parametersOf,
} from './nodes.ts';
import { referencesTo } from './references.ts';
import { lookUp } from './scopes.ts';
import { valuesOfType } from './types.ts';
import { usesOf } from './uses.ts';
import { isDeclared, itemsOf } from './value.ts';

/** The variable, member or export that an expression or a declaration is stored as. */
export function definitionHolding(node: SyntaxNode): SyntaxNode | undefined {
  if (node.type === 'shorthand_property_identifier') return node;
  if (/_(declaration|definition)$/.test(node.type)) return node.field('name');
  const { parent, role } = outermost(node);
  if (parent?.type === 'export_statement') return parent;
  if (parent?.type === 'arguments') return decorationAt(node)?.name;
  if (parent?.type === 'assignment_expression' && role === 'right') {
    const target = parent.field('left') as SyntaxNode;
    return target.text === 'module.exports' ? parent : (assignedName(parent) ?? lookUp(target)[0]);
  }
  const name = role === 'value' ? (parent?.field('name') ?? parent?.field('key')) : undefined;
  return name && !/_pattern$|^computed/.test(name.type) ? name : undefined;
}

function sureUses(definition: SyntaxNode | undefined): SyntaxNode[] {
  const uses = definition ? usesOf(definition) : [];
  return uses.filter(({ confidence }) => confidence !== 'possible').map(({ node }) => node);
}

/** The calls of a function or a constructor. */
export function callsTo(callable: SyntaxNode): SyntaxNode[] {
  const owner = callable.field('name')?.text === 'constructor' ? callable.above(isClass) : callable;
  const names = new Set(sureUses(owner && definitionHolding(owner)));
  for (const name of names) for (const alias of callOf(name) ? [] : sureUses(definitionHolding(name))) names.add(alias);
  return [...names].flatMap((name) => callOf(name) ?? []);
}

export function isTransparentCall(call: SyntaxNode | undefined): boolean {
  return !!call && TRANSPARENT_CALLS.includes(calledName(call) || calledName(calleeOf(call) ?? call));
}

function functionReturning(node: SyntaxNode): SyntaxNode | undefined {
  const { parent, role } = node;
  return parent?.type === 'return_statement' ? parent.above(isFunction) : role === 'body' ? parent : undefined;
}

/** The expressions that hold the value next, or nothing if it is neither stored nor returned here. */
export function nextHolders(node: SyntaxNode): SyntaxNode[] | undefined {
  const outer = outermost(node);
  const { parent, role } = outer;
  if (parent?.type === 'ternary_expression' && role !== 'condition') return [parent];
  if (parent?.type === 'binary_expression' && /^(\|\||\?\?|&&)$/.test(operatorOf(parent))) return [parent];
  const definition = definitionHolding(outer);
  if (definition) return sureUses(definition);
  const callable = functionReturning(outer);
  if (!callable) return undefined;
  const wrapper = callTaking(callable);
  if (wrapper) return isTransparentCall(wrapper) ? [wrapper] : undefined;
  const calls = callsTo(callable);
  return calls.length > 0 ? calls : undefined;
}

function parametersTaking(argument: SyntaxNode): SyntaxNode[] {
  const call = callTaking(argument);
  const bodies = valuesOf(call && calleeOf(call))
    .filter(isDeclared)
    .flatMap((callee) => bodyOf(callee) ?? []);
  return bodies.flatMap((body) => parametersOf(body)[argumentsOf(call).indexOf(argument)] ?? []);
}

/** With one caller, what a function does with its parameter is what it does with this argument. */
function insideSoleCallee(argument: SyntaxNode): SyntaxNode[] | undefined {
  const [parameter, other] = parametersTaking(argument);
  const name = parameter?.field('pattern') ?? parameter;
  if (!parameter || !name || other || callsTo(parameter.above(isFunction) as SyntaxNode).length !== 1) return undefined;
  if (name.type !== 'identifier') return undefined;
  return [...referencesTo(name).nodes, ...(isParameterProperty(parameter) ? sureUses(name) : [])];
}

interface Escape {
  node: SyntaxNode;
  /** Set for an argument of which the callee takes only these members. */
  only?: string[];
}

interface Flow {
  /** Where the value is used as a whole, so that any of its members may be. */
  escapes: Escape[];

  /** The classes and interfaces that are declared for it on the way. */
  types: SyntaxNode[];
}

function typesDeclaredFor(node: SyntaxNode): SyntaxNode[] {
  const holders = [node.parent, functionReturning(node), ...parametersTaking(node)];
  const annotations = holders.map((holder) => holder?.field('type') ?? holder?.field('return_type'));
  const declared = [node.children.at(-1), ...annotations].flatMap((annotation) => valuesOfType(annotation));
  return [...declared, ...itemsOf(declared)].filter(isDeclared).map((type) => type.node);
}

/** The keys of a pattern that takes some members and drops the rest. */
function keysOf(pattern: SyntaxNode | undefined): string[] | undefined {
  if (pattern?.type !== 'object_pattern' || pattern.child('rest_pattern')) return undefined;
  return pattern.children.map((part) => nameText(part.field('key') ?? part.field('left') ?? part));
}

function pickedFrom({ parent, role }: SyntaxNode): string[] | undefined {
  if (role === 'object' && parent?.type === 'member_expression') return [lastName(parent)];
  if (/^(type_query|expression_statement|unary_expression|import_specifier|import_clause)$/.test(parent?.type ?? ''))
    return [];
  return role === 'value' ? keysOf(parent?.field('name')) : undefined;
}

function pickedByCallee(argument: SyntaxNode): string[] | undefined {
  const [parameter, other] = parametersTaking(argument);
  const pattern = parameter?.field('pattern') ?? parameter;
  if (other || pattern?.type !== 'identifier' || isParameterProperty(parameter as SyntaxNode))
    return other ? undefined : keysOf(pattern);
  const picks = referencesTo(pattern).nodes.map((use) => pickedFrom(outermost(use)));
  return picks.every(isDefined) ? picks.flat() : undefined;
}

function follow(start: SyntaxNode): Flow {
  const flow: Flow = { escapes: [], types: [] };
  /** Each holder, and whether it is a literal around the value rather than the value itself. */
  const holders = new Map([[start, false]]);
  for (const [node, isBoxed] of holders) {
    const outer = outermost(node);
    const { parent } = outer;
    flow.types.push(...typesDeclaredFor(outer));
    if (!parent || pickedFrom(outer)) continue;
    const container = /^(pair|spread_element)$/.test(parent.type) ? (parent.parent as SyntaxNode) : parent;
    const call = callOf(outer) ?? [callTaking(outer)].find(isTransparentCall);
    let next = call && [call];
    if (container.type === 'object') {
      const isSpread = parent.type === 'spread_element';
      remember(holders, container, () => isBoxed || !isSpread);
      next = (!isSpread && (definitionHolding(container) || !callTaking(container)) && nextHolders(outer)) || [];
    }
    next ??= nextHolders(outer) ?? insideSoleCallee(outer);
    for (const each of next ?? []) remember(holders, each, () => isBoxed);
    if (!next) flow.escapes.push({ node: outer, only: isBoxed ? undefined : pickedByCallee(outer) });
  }
  return flow;
}

export const flowOf = oncePerCycle({ escapes: [], types: [] }, follow);
