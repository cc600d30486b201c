// What depends on a class as a whole.

import { MODULE_DECORATORS } from '../../../../constants/scripts.ts';
import type { Link } from '../../analyser.ts';
import type { SourceSet } from '../../codebase.ts';
import { entryFactsOf } from '../../entry-points.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { effectsOf, isInType, linkTo } from './effects.ts';
import { definitionHolding } from './holders.ts';
import { ownerOf } from './member-tables.ts';
import { calledName, callOf, decoratorsOf, isParameter, lastName, outermost } from './nodes.ts';
import type { Unit } from './unit.ts';

export function decoratorName(decorator: SyntaxNode): string {
  const [expression] = decorator.children;
  return (expression && calledName(expression)) || lastName(expression);
}

export function classOf(member: Unit): SyntaxNode | undefined {
  return member.kind === 'member' && member.definitions[0] ? ownerOf(member.definitions[0]) : undefined;
}

export function mentionsOf(owner: SyntaxNode, set?: SourceSet): SyntaxNode[] {
  const definition = definitionHolding(owner);
  return definition ? effectsOf(definition, set).map(({ node }) => node) : [];
}

/** True for a parameter or field with a decorator that does more than inject it. */
export function isDescribed(holder: SyntaxNode): boolean {
  return decoratorsOf(holder).some((decorator) => !/^(Inject|Optional)/.test(decoratorName(decorator)));
}

/** A decorated parameter or field keeps its class at run time, where validation and mapping read it. */
function isReflected(type: SyntaxNode): boolean {
  const holder = type.above((node) => node.type === 'type_annotation')?.parent;
  return !!holder && (isParameter(holder) || holder.type === 'public_field_definition') && isDescribed(holder);
}

/** It lists classes for a container, and is no part of what they do. */
export function isContainerModule(owner: SyntaxNode): boolean {
  return decoratorsOf(owner).some((decorator) => MODULE_DECORATORS.includes(decoratorName(decorator)));
}

/** Where the class itself is created, extended or handed to something. */
export function runTimeUsesOf(owner: SyntaxNode, set?: SourceSet): SyntaxNode[] {
  return mentionsOf(owner, set).filter((node) => {
    if (isInType(node)) return isReflected(node);
    const { parent, role } = outermost(node);
    const decorator = parent?.type === 'array' && parent.parent?.parent?.parent?.parent?.parent;
    const isListed =
      decorator && decorator.type === 'decorator' && MODULE_DECORATORS.includes(decoratorName(decorator));
    const isDocumented = /^Api[A-Z]/.test(decoratorName(node.above(({ type }) => type === 'decorator') ?? node));
    return !isListed && !isDocumented && role !== 'object' && parent?.type !== 'binary_expression';
  });
}

/** For a method that a library calls on whoever is given the class, as a guard's is. */
export function callbackLinks(method: Unit): Link[] {
  const owner = classOf(method);
  const through = `${method.owner}.${method.name}`;
  return (owner ? runTimeUsesOf(owner) : []).flatMap((node) =>
    linkTo(node, { link: 'aspect', confidence: 'likely', through }),
  );
}

export function constructorLinks(owner: SyntaxNode, members: Unit[]): Link[] {
  const uses = runTimeUsesOf(owner);
  const links = uses.flatMap((node) => linkTo(node, { link: 'call', confidence: 'certain' }));
  // A container creates it, and then every method runs on what the constructor left.
  const methods = uses.some((node) => callOf(node))
    ? members.filter((member) => entryFactsOf(member).length > 0)
    : members;
  return [...links, ...methods.map((to): Link => ({ to, link: 'field', confidence: 'likely' }))];
}
