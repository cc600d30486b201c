import { isDefined, remember } from '../../../base/collections.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { bodyOf } from './calls.ts';
import { oncePerCycle } from './cycles.ts';
import { stringsOf, valuesOf } from './evaluate.ts';
import { callsTo, definitionHolding, functionReturning, isTransparentCall, nextHolders, sureUses } from './holders.ts';
import { isParameterProperty } from './member-tables.ts';
import {
  argumentsOf,
  calledName,
  calleeOf,
  callOf,
  callTaking,
  isFunction,
  isSignature,
  lastName,
  nameText,
  outermost,
  parametersOf,
} from './nodes.ts';
import { referencesTo } from './references.ts';
import { valuesOfType } from './types.ts';
import { isDeclared, itemsOf } from './value.ts';

function parametersTaking(argument: SyntaxNode): SyntaxNode[] {
  const call = callTaking(argument);
  const bodies = valuesOf(call && calleeOf(call))
    .filter(isDeclared)
    .flatMap((callee) => bodyOf(callee) ?? []);
  return bodies.flatMap((body) => parametersOf(body)[argumentsOf(call).indexOf(argument)] ?? []);
}

/** Nothing if the callee is not known, or is only a signature, which shows no use of its parameters. */
function soleParameterTaking(argument: SyntaxNode): SyntaxNode | undefined {
  const [parameter, other] = parametersTaking(argument);
  return other || isSignature(parameter?.parent?.parent) ? undefined : parameter;
}

/** With one caller, what a function does with its parameter is what it does with this argument. */
function insideSoleCallee(argument: SyntaxNode): SyntaxNode[] | undefined {
  const parameter = soleParameterTaking(argument);
  const name = parameter?.field('pattern') ?? parameter;
  const callee = parameter?.above(isFunction);
  if (!parameter || !callee || name?.type !== 'identifier' || callsTo(callee).length !== 1) return undefined;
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
  const parameter = soleParameterTaking(argument);
  const pattern = parameter?.field('pattern') ?? parameter;
  if (pattern?.type !== 'identifier' || isParameterProperty(parameter as SyntaxNode)) return keysOf(pattern);
  const picks = referencesTo(pattern).nodes.map((use) => pickedFrom(outermost(use)));
  return picks.every(isDefined) ? picks.flat() : undefined;
}

/** Pinia's `mapActions(useCart, ['add'])` takes only the actions that it lists. */
function mappedFrom(store: SyntaxNode): string[] | undefined {
  const call = callTaking(store);
  const names = call && calledName(call) === 'mapActions' ? stringsOf(argumentsOf(call)[1]) : [];
  return names.length > 0 ? names : undefined;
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
    if (!next)
      flow.escapes.push({ node: outer, only: mappedFrom(outer) ?? (isBoxed ? undefined : pickedByCallee(outer)) });
  }
  return flow;
}

export const flowOf = oncePerCycle({ escapes: [], types: [] }, follow);
